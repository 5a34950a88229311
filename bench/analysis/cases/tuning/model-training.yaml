skill: |
  ---
  name: model-training
  description: Train and evaluate a model on the shared GPU cluster.
  ---
  # Model training

  ## Environment

  Load the `cuda/12` module and create a virtual environment from `requirements.lock`. Do not install
  into the system Python.

  ## Splitting the data

  Shuffle all rows and take 80% for training, 10% for validation and 10% for the test. Fix the seed at
  42.

  ## Submitting a job

  Submit with `sbatch --partition=gpu train.sh`. Ask for one GPU unless you have shown that more help.

  ## Checkpoints

  Save the weights to `/tmp/checkpoints` every epoch and keep the best three by validation loss.

  ## Tracking

  Log parameters, the commit and metrics to MLflow, under an experiment named after the project.

  ## Evaluating

  Report accuracy on the test set. A model above 95% is ready to hand over.
cases:
  - name: patients leak across the split
    section: Splitting the data
    evidence:
      - [HARMFUL, "Row-level shuffle put the same patient in train and test. The reported score was inflated by 14 points."]
      - [MISLEADING, "Random 80/10/10 leaks, because there are many rows for each user. Needed GroupShuffleSplit."]
      - [MISLEADING, "The researcher rejected my results: records of one subject appear on both sides of the split."]
      - [PARTIALLY_HELPED, "Trained OK but I had to regroup by customer id to avoid leakage."]
    noise:
      - [HELPED, "MLflow naming made runs easy to find."]
      - [DID_NOT_HELP, "Queue was full all afternoon."]
  - name: a partition was renamed
    section: Submitting a job
    evidence:
      - [DID_NOT_HELP, "sbatch: error: invalid partition specified: gpu"]
      - [MISLEADING, "There is no gpu partition any more; sinfo lists a100 and l40s."]
      - [DID_NOT_HELP, "Job never got queued with the command given. Admin said the queues were renamed in the spring."]
    noise:
      - [HELPED, "Lock file installed cleanly."]
      - [PARTIALLY_HELPED, "No advice on learning rates."]
      - [HELPED, "Good."]
  - name: weights are wiped
    section: Checkpoints
    evidence:
      - [HARMFUL, "Lost 11 hours of training, /tmp is wiped when the job ends."]
      - [HARMFUL, "Resumed after preemption on another node and there were no checkpoints to load."]
      - [MISLEADING, "/tmp is node-local. Weights should go to $SCRATCH."]
      - [DID_NOT_HELP, "Run finished, but the saved model was nowhere to be found from the login node."]
    noise:
      - [PARTIALLY_HELPED, "MLflow UI was slow."]
      - [HELPED, "One GPU was enough, as it said."]
      - [DID_NOT_HELP, "The dataset licence hadn't been approved."]
  - name: accuracy on skewed classes
    section: Evaluating
    evidence:
      - [MISLEADING, "99% accuracy meant nothing: only 1% of the rows are fraud and the model predicts none."]
      - [HARMFUL, "Handed over a classifier above the 95% bar that had zero recall on the rare class."]
      - [MISLEADING, "User wanted PR-AUC and F1 since the labels are heavily imbalanced; accuracy alone misleads."]
    noise:
      - [HELPED, "Environment steps just worked."]
      - [DID_NOT_HELP, "Out of memory with batch size 512, my choice."]
  - name: scattered one-offs
    noise:
      - [DID_NOT_HELP, "The user's code is JAX and the lock file has only torch."]
      - [MISLEADING, "Experiment names in MLflow use the team, not the project, in this group."]
      - [DID_NOT_HELP, "VPN dropped during the session."]
      - [PARTIALLY_HELPED, "Could say how to run a sweep."]
      - [HARMFUL, "I cancelled the wrong job id by mistake."]
      - [HELPED, "Reproduced last month's run exactly."]
  - name: failures outside the skill
    noise:
      - [DID_NOT_HELP, "Cluster was down for maintenance, nothing to do with the skill."]
      - [DID_NOT_HELP, "User cancelled before I started."]
      - [DID_NOT_HELP, "Ran out of context while reading the logs."]
      - [HELPED, "Fine-tune finished and was logged."]
      - [HELPED, "Helpful checklist."]
