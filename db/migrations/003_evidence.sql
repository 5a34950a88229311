-- +goose Up

-- The tables in this file lie on the evidence path, so they have no foreign keys
-- and no index that a read does not need. The first five hold raw evidence.

CREATE TABLE usages (
    id         uuid PRIMARY KEY,
    project_id uuid NOT NULL,
    skill_id   uuid NOT NULL,
    version_id uuid NOT NULL,
    account_id uuid NOT NULL,
    session    text,
    points     jsonb,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON usages (skill_id, account_id, id);

CREATE TABLE feedback (
    id         uuid PRIMARY KEY,
    project_id uuid NOT NULL,
    skill_id   uuid NOT NULL,
    version_id uuid,
    account_id uuid NOT NULL,
    session    text,
    outcome    text NOT NULL,
    note       text,
    reviewed   boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON feedback (skill_id, id);
CREATE INDEX ON feedback (skill_id, id) WHERE NOT reviewed;
CREATE INDEX ON feedback (skill_id, outcome, id) WHERE outcome <> 'HELPED';

CREATE TABLE scores (
    id         uuid NOT NULL,
    project_id uuid NOT NULL,
    skill_id   uuid NOT NULL,
    version_id uuid NOT NULL,
    account_id uuid,
    session    text NOT NULL,
    judge      text NOT NULL,
    score      double precision NOT NULL,
    rationale  text,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (version_id, id)
);

-- A writer holds the lock of account_id from before it draws seq until it
-- commits, so an account's signals are numbered in commit order.
CREATE TABLE signals (
    id         uuid NOT NULL,
    project_id uuid NOT NULL,
    seq        bigint GENERATED ALWAYS AS IDENTITY,
    kind       text NOT NULL,
    author_id  uuid NOT NULL,
    account_id uuid NOT NULL,
    usage_id   uuid,
    skill_id   uuid,
    version_id uuid,
    session    text,
    points     jsonb,
    text       text,
    rating     integer,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (account_id, seq)
);
CREATE INDEX ON signals (skill_id);

CREATE TABLE assignments (
    project_id    uuid NOT NULL,
    skill_id      uuid NOT NULL,
    experiment_id uuid NOT NULL,
    version_id    uuid NOT NULL,
    session       text NOT NULL
);
CREATE INDEX ON assignments (skill_id);

-- Ledgers and counters are the roll-ups, and can be rebuilt from the rows above.
-- Package ledger defines them.
CREATE TABLE ledgers (
    project_id uuid NOT NULL,
    skill_id   uuid NOT NULL,
    name       bytea NOT NULL,
    entries    bytea NOT NULL,
    PRIMARY KEY (skill_id, name)
);

-- Day 0 is all time, and the nil UUID is no version or no part. The room left in
-- each page lets an update leave the index alone.
CREATE TABLE counters (
    project_id uuid NOT NULL,
    skill_id   uuid NOT NULL,
    version_id uuid NOT NULL,
    part_id    uuid NOT NULL,
    n          bigint NOT NULL,
    sum        bigint NOT NULL,
    squares    bigint NOT NULL,
    day        integer NOT NULL,
    measure    text COLLATE "C" NOT NULL,
    label      text COLLATE "C" NOT NULL,
    PRIMARY KEY (skill_id, day, version_id, part_id, measure, label)
) WITH (fillfactor = 70);

-- Committed evidence that is still to be counted, announced and checked. A body is
-- an encoded ledger.Arrival, and too short-lived to be worth compressing. One arrival
-- may take back what an earlier one added, so they are counted in the order of id.
CREATE TABLE arrivals (
    project_id uuid NOT NULL,
    id         bigint GENERATED ALWAYS AS IDENTITY,
    skill_ids  uuid[] NOT NULL,
    body       bytea NOT NULL,
    PRIMARY KEY (project_id, id)
) WITH (toast_tuple_target = 8160);
ALTER TABLE arrivals ALTER skill_ids SET STORAGE EXTERNAL, ALTER body SET STORAGE EXTERNAL;
