skill: |
  ---
  name: slurm-batch-jobs
  description: Submit and monitor batch jobs on the research Slurm cluster.
  ---
  # Batch jobs on the cluster

  ## Logging in

  Connect to `login.hpc.example.com` with your SSH key. The login node is for editing, compiling and submitting. Anything that uses more than one core for more than a few minutes belongs in a job. For interactive work use `srun --pty bash`.

  ## Software

  Load software through modules, and pin the version so results can be reproduced:

  ```bash
  module purge
  module load gcc/13.2 python/3.12
  ```

  Put these lines in the job script, not in `.bashrc`. Search for a package with `module spider <name>`.

  ## Job script

  Start from this template, which asks for four cores, 16 GB of memory and two hours:

  ```bash
  #!/bin/bash
  #SBATCH --account=<project>
  #SBATCH --cpus-per-task=4
  #SBATCH --mem=16
  #SBATCH --time=02:00:00
  #SBATCH --output=%x-%j.out
  srun python analyse.py
  ```

  Submit with `sbatch job.sh`. Shorter time limits usually start sooner.

  ## GPUs

  To use a GPU, add `#SBATCH --partition=gpu` and load `cuda/12.4`. Nothing else in the script has to change. Each GPU node has four cards and 64 cores, so ask for no more than 16 cores per card.

  ## Job arrays

  Use an array when the same program runs on many inputs:

  ```bash
  #SBATCH --array=0-99%20
  INPUT=$(sed -n "${SLURM_ARRAY_TASK_ID}p" inputs.txt)
  ```

  This handles a 100-line input list, twenty at a time. Group very short tasks so that each runs for at least ten minutes.

  ## Storage

  - `/home` has a 20 GB quota and is meant for code.
  - `/scratch/$USER` is large and fast. Write job output here and keep final results here for as long as you need them.
  - `/project/<project>` is shared with your group.
  - `$TMPDIR` is local to the node and is emptied when the job ends.

  ## Monitoring

  `squeue --me` lists your jobs and the reason any is waiting. After a job ends, `seff <jobid>` shows how much CPU and memory it used; adjust the next request to match. Poll at most once a minute. Cancel with `scancel <jobid>`.

  ## Getting help

  Write to help@example.com with the job id, the script and the last fifty lines of output. Check the status page first for planned maintenance.
cases:
  - name: "megabytes"
    section: "Job script"
    evidence:
      - [DID_NOT_HELP, "Killed in two seconds: Detected 1 oom_kill event."]
      - [MISLEADING, "--mem=16 means 16 MB. The text says 16 GB; it needs the G."]
      - [DID_NOT_HELP, "Template job dies on import numpy with state OUT_OF_MEMORY. seff says it had 16.00 MB."]
      - [PARTIALLY_HELPED, "Fine after changing the memory line to 16G."]
    noise:
      - [HELPED, "module spider found what I needed."]
      - [PARTIALLY_HELPED, "SSH key took a day to be approved."]
      - [HELPED, "Good tip on short time limits."]
  - name: "no card allocated"
    section: "GPUs"
    evidence:
      - [DID_NOT_HELP, "torch.cuda.is_available() is False on the gpu partition."]
      - [MISLEADING, "\"Nothing else in the script has to change\" isn't true, you must request --gres=gpu:1."]
      - [HARMFUL, "The simulation silently fell back to CPU and burned 48 hours of the group's allocation on a GPU node with no device assigned."]
      - [DID_NOT_HELP, "nvidia-smi: No devices were found. Partition and cuda module set as described."]
      - [PARTIALLY_HELPED, "Landed on the right node, but got a card only after adding --gpus=1."]
    noise:
      - [DID_NOT_HELP, "failed"]
      - [HELPED, "Monitoring commands are all correct."]
  - name: "off by one"
    section: "Job arrays"
    evidence:
      - [DID_NOT_HELP, "Task 0 fails with sed: invalid usage of line address 0."]
      - [HARMFUL, "Only 99 of the 100 samples were processed and I reported the batch complete. The last line of inputs.txt never gets read."]
      - [MISLEADING, "Index range starts at zero but line numbers start at one. Used 1-100."]
    noise:
      - [HELPED, "%20 throttle kept the admins happy."]
      - [DID_NOT_HELP, "Queue wait was nine hours, conference deadline week."]
      - [PARTIALLY_HELPED, "No MPI example."]
      - [HELPED, "Useful."]
      - [PARTIALLY_HELPED, "python/3.12 lacks a package I wanted, made a venv."]
  - name: "purged results"
    section: "Storage"
    evidence:
      - [HARMFUL, "Came back for last month's outputs and the directory was empty. Scratch is purged after 30 days; the skill told me to keep results there."]
      - [MISLEADING, "Login banner says files in /scratch untouched for 30 days get deleted, contradicting \"as long as you need them\". Copied to /project."]
      - [HARMFUL, "User lost three weeks of simulation results that I'd left in the recommended place. Support says no backups."]
      - [DID_NOT_HELP, "Follow-up analysis hit FileNotFoundError on everything from the November run. Auto cleanup, apparently."]
    noise:
      - [HELPED, "Help desk replied quickly with the details it told me to send."]
      - [HELPED, "Submitted OK."]
      - [DID_NOT_HELP, "Not relevant to my PBS cluster."]
  - name: "controller outage"
    noise:
      - [DID_NOT_HELP, "sbatch: error: Unable to contact slurm controller (connect failure)"]
      - [DID_NOT_HELP, "Scheduler down, status page shows an unplanned outage."]
      - [DID_NOT_HELP, "squeue hangs. Admins are restarting the controller."]
      - [PARTIALLY_HELPED, "Wrote the script, can't submit until the cluster is back."]
      - [DID_NOT_HELP, "Every slurm command times out today. Same ones worked yesterday."]
      - [HELPED, "The pointer to the status page saved me debugging."]
  - name: "two on interactive sessions"
    noise:
      - [DID_NOT_HELP, "srun --pty bash is refused with \"Invalid account\". It needs --account like the batch template."]
      - [MISLEADING, "The interactive command under Logging in omits the project account, so it fails."]
      - [HELPED, "Pinned modules made the rerun reproducible."]
      - [HELPED, "seff let me halve the request."]
      - [HELPED, "All good."]
