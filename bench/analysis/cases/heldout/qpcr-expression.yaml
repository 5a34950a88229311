skill: |
  ---
  name: qpcr-expression
  description: Plan and analyse a SYBR Green RT-qPCR experiment for relative gene expression.
  ---
  # Relative expression by RT-qPCR

  ## RNA preparation

  Extract total RNA with the spin-column kit and elute in 30 µL of nuclease-free water. Accept samples with A260/A280 between 1.9 and 2.1. Keep tubes on ice and take the eluate directly to reverse transcription. Store what remains at -80 °C in single-use aliquots.

  ## Reverse transcription

  Use the same mass of RNA, normally 500 ng, for every sample in the experiment. Prime with a mix of random hexamers and oligo(dT). Include one reaction without enzyme per condition. Dilute the finished cDNA five-fold.

  ## Primer validation

  Before using a new pair, run a five-point, ten-fold dilution series. Accept it when:

  - efficiency is between 90 and 110%;
  - R² is at least 0.98;
  - the melt curve shows a single peak.

  ## Reaction mix

  Prepare a master mix for each target with 10% extra volume. Per well:

  ```
  2x SYBR mix              10 µL
  forward primer, 100 µM    1 µL
  reverse primer, 100 µM    1 µL
  water                     6 µL
  cDNA                      2 µL
  ```

  This gives 500 nM of each primer. Seal the plate and spin it briefly.

  ## Plate layout

  Run three technical replicates of each sample. Keep all samples for one gene on the same plate where possible, and include a no-template control for each primer pair. If a gene has to span plates, repeat one calibrator sample on all of them.

  ## Quality checks

  Use one threshold per gene across the run. Flag triplicates with a standard deviation above 0.3 cycles. Controls should be undetermined or at least five cycles later than the samples. Record every excluded well with its reason.

  ## Fold change

  Average the technical replicates, then calculate:

  ```
  dCt  = Ct(target) - mean Ct(reference genes)
  ddCt = dCt(control) - dCt(treated)
  fold = 2 ** -ddCt
  ```

  Use two reference genes shown to be stable under the treatment.

  ## Statistics and reporting

  Test dCt values with Welch's t-test, entering each well as one observation. Plot individual points on a log2 axis. Report primer sequences, efficiencies, reference genes and exclusions in the methods, and archive the instrument's raw export alongside the analysis.
cases:
  - name: genomic DNA carryover
    section: RNA preparation
    evidence:
      - [DID_NOT_HELP, "No-RT controls came up at Ct 25, two cycles behind the samples. The extraction has no DNase treatment."]
      - [MISLEADING, "Purity ratios passed so we took the eluate straight on, as told. Intronless target then amplified equally with or without enzyme. Genomic contamination; cDNA all has to be remade."]
      - [PARTIALLY_HELPED, "Added an on-column DNase I digest and the minus-enzyme wells finally went flat."]
      - [DID_NOT_HELP, "gDNA in every prep. Nothing in the protocol removes it."]
    noise:
      - [HELPED, "Calibrator advice saved a two-plate experiment."]
      - [DID_NOT_HELP, "Lab uses probes rather than SYBR."]
      - [HELPED, "Clear acceptance criteria for primers."]
  - name: primers tenfold too strong
    section: Reaction mix
    evidence:
      - [MISLEADING, "1 µL of 100 µM in 20 µL is 5 µM, not 500 nM. The table should call for a 10 µM working stock."]
      - [DID_NOT_HELP, "Big melt peak at 74 °C in all wells including water, with pairs that validated cleanly before. Disappeared when the student diluted the oligos 1:10."]
      - [HARMFUL, "Pipetted per the recipe and lost two plates plus the last of the biopsy cDNA to primer dimer."]
    noise:
      - [DID_NOT_HELP, "Instrument lamp failed mid-run."]
      - [HELPED, "Good checklist for the methods paragraph."]
  - name: inverted fold change
    section: Fold change
    evidence:
      - [MISLEADING, "Heat-shocked cells came out with HSP70 at 0.03-fold although the raw Ct was five cycles earlier."]
      - [MISLEADING, "ddCt is written control minus treated and then negated again in the exponent. Every result is the reciprocal of the truth."]
      - [HARMFUL, "User presented at lab meeting that the siRNA raised its target fourfold. It was a 75% knockdown. I had copied the three equations exactly."]
      - [PARTIALLY_HELPED, "Swapped the subtraction order to agree with the instrument software."]
      - [DID_NOT_HELP, "up and down regulation reversed"]
      - [MISLEADING, "All eight genes went the opposite way from the RNA-seq, with matching magnitudes. Calculation error, not biology."]
    noise:
      - [HELPED, "SD cutoff picked out a well with a bubble."]
      - [DID_NOT_HELP, "Not useful."]
      - [PARTIALLY_HELPED, "A 384-well layout would be welcome."]
      - [HELPED, "Equal RNA input reminder was useful."]
  - name: wells counted as samples
    section: Statistics and reporting
    evidence:
      - [MISLEADING, "Entering each well gives n=9 from three mice. Pseudoreplication: p went from 0.0004 to 0.11 once done per animal."]
      - [HARMFUL, "Manuscript came back with a referee objecting that technical triplicates were treated as independent. Two significance claims must be withdrawn."]
      - [MISLEADING, "Got a highly significant difference from a single flask per group, which should not even be testable. The PI threw it out."]
    noise:
      - [HELPED, "Dilution series gave 97% efficiency."]
      - [PARTIALLY_HELPED, "Our RT kit has only oligo(dT), worked anyway."]
      - [DID_NOT_HELP, "Couldn't open the binary run file in my sandbox."]
  - name: loaded for other PCR work
    noise:
      - [DID_NOT_HELP, "Task was genotyping mice on a gel. This is about expression."]
      - [DID_NOT_HELP, "User meant the put-call ratio when they said PCR."]
      - [DID_NOT_HELP, "Needed cloning primers with restriction sites; wrong skill."]
      - [DID_NOT_HELP, "Asked to do differential expression from sequencing counts, not applicable."]
      - [HELPED, "Used it to vet a new primer pair."]
  - name: two reports on the dilution range
    noise:
      - [DID_NOT_HELP, "Five ten-fold steps is too wide for a rare transcript; the last three points were undetermined."]
      - [DID_NOT_HELP, "Standard curve ran out of signal after 1:100 for our low-abundance gene. Two-fold steps worked."]
      - [HELPED, "Plate map done in minutes."]
      - [HELPED, "QC rules were easy to script."]
      - [PARTIALLY_HELPED, "ok"]
      - [HELPED, "Exclusion log kept the analysis tidy."]
