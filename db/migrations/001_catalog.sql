-- +goose Up

-- One row, written by the first server to start.
CREATE TABLE installation (
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    started_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE signing_keys (
    id     uuid PRIMARY KEY,
    secret bytea NOT NULL
);

CREATE TABLE projects (
    id                     uuid PRIMARY KEY,
    name                   text NOT NULL UNIQUE,
    max_skill_bytes        integer NOT NULL,
    proposals_per_hour     integer NOT NULL,
    public                 boolean NOT NULL,
    self_registration      boolean NOT NULL,
    self_registered_decide boolean NOT NULL
);

-- A writer raises head as its last step and holds the row's lock until it
-- commits, so seq is commit order. Events up to pruned have been deleted.
CREATE TABLE event_logs (
    project_id uuid PRIMARY KEY REFERENCES projects,
    head       bigint NOT NULL DEFAULT 0,
    pruned     bigint NOT NULL DEFAULT 0
);

-- A row is a run of events that differ only in skill and subject. Its seq is that
-- of the last.
CREATE TABLE events (
    project_id  uuid NOT NULL,
    seq         bigint NOT NULL,
    at          timestamptz NOT NULL,
    topic       text NOT NULL,
    kind        text NOT NULL,
    skill_ids   uuid[] NOT NULL,
    subject_ids uuid[] NOT NULL,
    actor_id    uuid,
    data        jsonb,
    PRIMARY KEY (project_id, seq)
);

CREATE TABLE accounts (
    id              uuid PRIMARY KEY,
    project_id      uuid NOT NULL REFERENCES projects,
    name            text COLLATE "C" NOT NULL,
    kind            text NOT NULL,
    role            text NOT NULL,
    display_name    text NOT NULL,
    bio             text NOT NULL,
    owner_id        uuid REFERENCES accounts,
    self_registered boolean NOT NULL,
    disabled        boolean NOT NULL,
    created_at      timestamptz NOT NULL,
    UNIQUE (project_id, name)
);
CREATE INDEX ON accounts (project_id, created_at) WHERE self_registered;

CREATE TABLE tokens (
    id         uuid PRIMARY KEY,
    project_id uuid NOT NULL REFERENCES projects,
    account_id uuid NOT NULL REFERENCES accounts,
    name       text NOT NULL,
    scopes     text[] NOT NULL,
    created_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL,
    revoked_at timestamptz
);
CREATE INDEX ON tokens (project_id, id);
CREATE INDEX ON tokens (account_id, id);

CREATE TABLE sign_in_links (
    id         uuid PRIMARY KEY,
    project_id uuid NOT NULL REFERENCES projects,
    account_id uuid NOT NULL REFERENCES accounts,
    expires_at timestamptz NOT NULL
);

-- The first result of each mutation that came with a requestId. It has no
-- foreign keys, as it lies on the evidence path.
CREATE TABLE requests (
    project_id  uuid NOT NULL,
    account_id  uuid NOT NULL,
    request_id  text COLLATE "C" NOT NULL,
    fingerprint bytea NOT NULL,
    result      text,
    at          timestamptz NOT NULL,
    PRIMARY KEY (account_id, request_id)
);
CREATE INDEX ON requests USING brin (at);

CREATE TABLE blobs (
    project_id uuid NOT NULL REFERENCES projects,
    digest     text COLLATE "C" NOT NULL,
    data       bytea NOT NULL,
    PRIMARY KEY (project_id, digest)
);

CREATE TABLE skills (
    id                uuid PRIMARY KEY,
    project_id        uuid NOT NULL REFERENCES projects,
    kind              text NOT NULL,
    name              text COLLATE "C" NOT NULL,
    description       text NOT NULL,
    tags              text[] NOT NULL,
    owner_id          uuid REFERENCES accounts,
    deciders          text NOT NULL,
    agents_decide     boolean NOT NULL,
    agents_decide_own boolean NOT NULL,
    -- Null only inside the transaction that creates the skill.
    current_id        uuid,
    highest_semver    text NOT NULL,
    archived_at       timestamptz,
    created_at        timestamptz NOT NULL,
    released_at       timestamptz NOT NULL,
    UNIQUE (project_id, kind, name)
);
CREATE INDEX ON skills (owner_id);

CREATE TABLE versions (
    id             uuid PRIMARY KEY,
    project_id     uuid NOT NULL REFERENCES projects,
    skill_id       uuid NOT NULL REFERENCES skills,
    semver         text COLLATE "C" NOT NULL,
    digest         text COLLATE "C" NOT NULL,
    content_digest text COLLATE "C" NOT NULL,
    size           integer NOT NULL,
    description    text NOT NULL,
    files          jsonb,
    parent_id      uuid REFERENCES versions,
    author_id      uuid REFERENCES accounts,
    changelog      text NOT NULL,
    proposal_id    uuid,
    published_at   timestamptz NOT NULL,
    UNIQUE (skill_id, id),
    UNIQUE (skill_id, semver),
    UNIQUE (skill_id, digest)
);
ALTER TABLE skills ADD FOREIGN KEY (id, current_id) REFERENCES versions (skill_id, id);

-- Worked out from the parent's when a version is stored, so that reading it
-- never walks the history.
CREATE TABLE blames (
    version_id uuid PRIMARY KEY REFERENCES versions,
    project_id uuid NOT NULL REFERENCES projects,
    spans      jsonb
);

CREATE TABLE releases (
    id          uuid PRIMARY KEY,
    project_id  uuid NOT NULL REFERENCES projects,
    skill_id    uuid NOT NULL REFERENCES skills,
    kind        text NOT NULL,
    version_id  uuid NOT NULL REFERENCES versions,
    previous_id uuid REFERENCES versions,
    actor_id    uuid REFERENCES accounts,
    reason      text NOT NULL,
    at          timestamptz NOT NULL
);
CREATE INDEX ON releases (skill_id, id);

CREATE TABLE distributions (
    id          uuid PRIMARY KEY,
    project_id  uuid NOT NULL REFERENCES projects,
    name        text COLLATE "C" NOT NULL,
    kind        text NOT NULL,
    description text NOT NULL,
    created_at  timestamptz NOT NULL,
    UNIQUE (project_id, name)
);

CREATE TABLE skill_references (
    id              uuid PRIMARY KEY,
    project_id      uuid NOT NULL REFERENCES projects,
    account_id      uuid REFERENCES accounts,
    distribution_id uuid REFERENCES distributions ON DELETE CASCADE,
    holder_id       uuid NOT NULL GENERATED ALWAYS AS (coalesce(account_id, distribution_id)) STORED,
    skill_id        uuid NOT NULL REFERENCES skills,
    pin_id          uuid,
    created_at      timestamptz NOT NULL,
    UNIQUE (holder_id, skill_id),
    CHECK (num_nonnulls(account_id, distribution_id) = 1),
    FOREIGN KEY (skill_id, pin_id) REFERENCES versions (skill_id, id)
);
CREATE INDEX ON skill_references (skill_id, id);

CREATE TABLE audit_entries (
    id         uuid PRIMARY KEY,
    project_id uuid NOT NULL REFERENCES projects,
    at         timestamptz NOT NULL,
    actor_id   uuid REFERENCES accounts,
    action     text NOT NULL,
    skill_id   uuid REFERENCES skills,
    subject_id uuid,
    summary    text NOT NULL
);
CREATE INDEX ON audit_entries (project_id, id);
CREATE INDEX ON audit_entries (skill_id, id) WHERE skill_id IS NOT NULL;
CREATE INDEX ON audit_entries (actor_id, id) WHERE actor_id IS NOT NULL;
