skill: |
  ---
  name: docker-images
  description: Write Dockerfiles and publish images for our Node and Python services.
  ---
  # Container images

  ## Base image

  Start from the `alpine` variant of the language's official image. It is small and works for every
  service we have.

  ## Ordering layers

  Copy the lock file and install dependencies before copying the source, so that a code change does not
  invalidate the cache. Keep `.git` and `node_modules` in `.dockerignore`.

  ## Private packages

  Pass the registry token as a build argument:

  ```dockerfile
  ARG NPM_TOKEN
  RUN echo "//npm.internal/:_authToken=$NPM_TOKEN" > .npmrc && npm ci
  ```

  ## Runtime user

  Create an unprivileged user and switch to it at the end. Listen on a port above 1024.

  ## Start command

  Write `CMD npm start` or `CMD python app.py`. Add a health check that calls `/healthz`.

  ## Building

  Run `docker build -t app .` on your machine and try the result with `docker run`. What runs locally will
  run in the cluster.

  ## Tagging and pushing

  Tag with the short commit hash and push to the team's repository in ECR. Log in first with
  `aws ecr get-login-password`. Images are scanned on push; fix anything rated critical.
cases:
  - name: musl
    section: Base image
    evidence:
      - [DID_NOT_HELP, "pip spent 40 minutes compiling scipy and then failed for lack of gfortran. No musl wheels. python:3.12-slim took 50 seconds."]
      - [MISLEADING, "Alpine does not work for every service: sharp segfaults on it."]
      - [DID_NOT_HELP, "'Error loading shared library ld-linux-x86-64.so.2'. Switched FROM to Debian slim."]
      - [PARTIALLY_HELPED, "Rest was good but onnxruntime needs glibc, so I used a different base."]
    noise:
      - [HELPED, "Layer order cut rebuilds to 8 s."]
      - [DID_NOT_HELP, "Docker daemon not running in the sandbox."]
      - [PARTIALLY_HELPED, "No /healthz in this service, had to add one."]
  - name: the token is baked in
    section: Private packages
    evidence:
      - [HARMFUL, "Security found our npm credential in docker history of the published image. Rotated."]
      - [HARMFUL, "The .npmrc written by the snippet stays in a layer, anyone who can pull can read it."]
      - [MISLEADING, "BuildKit warns SecretsUsedInArgOrEnv. Use --mount=type=secret rather than ARG."]
    noise:
      - [HELPED, "Non-root user passed the admission policy."]
      - [PARTIALLY_HELPED, "Would like a Go example."]
  - name: wrong architecture
    section: Building
    evidence:
      - [HARMFUL, "Pods crash-looped with 'exec format error' though it ran fine on the laptop."]
      - [MISLEADING, "Built on an M2 Mac so the image was arm64; the cluster is amd64. Needs --platform."]
      - [DID_NOT_HELP, "no matching manifest for linux/amd64 on deploy. Redid it with buildx."]
      - [MISLEADING, "\"What runs locally will run in the cluster\" is false on Apple silicon."]
    noise:
      - [HELPED, "dockerignore tip shrank the context a lot."]
      - [DID_NOT_HELP, "Scanner flagged a critical CVE with no fix available."]
      - [DID_NOT_HELP, "Not helpful."]
      - [PARTIALLY_HELPED, "Unsure if we also tag latest."]
  - name: signals are lost
    section: Start command
    evidence:
      - [HARMFUL, "Container ignores SIGTERM and is killed after 30 s, dropping in-flight requests on each rollout."]
      - [MISLEADING, "Shell-form CMD makes /bin/sh PID 1, so signals never reach the app. Use the JSON array form."]
      - [DID_NOT_HELP, "Graceful shutdown handler never fired under npm start. Calling node directly fixed it."]
    noise:
      - [HELPED, "Pushed on the first try."]
      - [PARTIALLY_HELPED, "Image is still 600 MB."]
  - name: an AWS outage
    noise:
      - [DID_NOT_HELP, "ECR was returning 500s in us-east-1, push never completed. AWS status page confirms."]
      - [PARTIALLY_HELPED, "Image built, but the push timed out during the AWS incident."]
      - [DID_NOT_HELP, "Couldn't log in to ECR, regional outage. Will retry tomorrow."]
      - [HELPED, "Dockerfile approved without comments."]
  - name: one session and a stranger
    noise:
      - [DID_NOT_HELP, "Permission denied writing /app/tmp as the unprivileged user.", a]
      - [DID_NOT_HELP, "Still permission denied after switching user later in the file.", a]
      - [MISLEADING, "Unprivileged user can't write anywhere, needs a chown.", a]
      - [PARTIALLY_HELPED, "Wanted multi-stage advice."]
      - [HELPED, "Fine."]
  - name: different gripes about tagging
    noise:
      - [PARTIALLY_HELPED, "Team would rather tag by semver as well as the hash."]
      - [DID_NOT_HELP, "We push to GHCR for open source projects and that isn't described."]
      - [DID_NOT_HELP, "Tagging and pushing says nothing of signing with cosign."]
      - [PARTIALLY_HELPED, "Scan results take ten minutes to show up, worth a note."]
      - [HELPED, "Pushed fine."]
  - name: loaded for pictures
    noise:
      - [DID_NOT_HELP, "User wanted to resize PNG images. Skill triggered on the word image."]
      - [DID_NOT_HELP, "The task was generating a hero image for the blog, no containers involved."]
      - [DID_NOT_HELP, "I was debugging docker compose networking rather than building an image."]
      - [DID_NOT_HELP, "Needed an AMI, not a container image."]
  - name: two sessions on the cache
    noise:
      - [MISLEADING, "Copying only the lock file fails in our monorepo, workspaces need each package.json."]
      - [DID_NOT_HELP, "npm ci broke with just the lock file copied because of workspaces."]
      - [HARMFUL, "I pushed to the wrong team's repository by accident."]
      - [PARTIALLY_HELPED, "Build was slow on the runner."]
      - [HELPED, "Good."]
