skill: |
  ---
  name: germline-variant-calling
  description: Call small germline variants from paired-end human sequencing reads.
  ---
  # Germline variant calling

  ## Inputs

  You need paired FASTQ files, a sample sheet and, for exomes, the BED file of the capture kit. Confirm that every sample in the sheet has both an R1 and an R2 file and that the checksums match those sent by the sequencing facility. Never rename the raw files; link to them from the run directory.

  ## Read quality

  Run fastp on each pair and keep its JSON report. Flag a sample if:

  - fewer than 80% of bases reach Q30;
  - adapter content is above 10%;
  - GC content is more than five points from the batch median.

  A flagged sample still goes through the pipeline, but say so in the summary.

  ## Alignment

  Align to GRCh38 and sort by coordinate:

  ```bash
  bwa mem -t 16 ref/GRCh38.fa R1.fq.gz R2.fq.gz | samtools sort -o sample.bam
  samtools index sample.bam
  ```

  Expect more than 98% of reads to map for blood samples. Saliva maps less well because of bacterial DNA.

  ## Duplicates

  Remove duplicates from every library, whatever the preparation method:

  ```bash
  gatk MarkDuplicates -I sample.bam -O dedup.bam -M dup.txt --REMOVE_DUPLICATES true
  ```

  Keep the metrics file for the summary.

  ## Calling

  Call each sample in GVCF mode, then genotype the cohort jointly. For exomes pass the capture BED with 100 bases of padding.

  ```bash
  gatk HaplotypeCaller -R ref/GRCh38.fa -I dedup.bam -ERC GVCF -O sample.g.vcf.gz
  gatk GenotypeGVCFs -R ref/GRCh38.fa -V a.g.vcf.gz -V b.g.vcf.gz -O cohort.vcf.gz
  ```

  ## Filtering

  Split SNPs from indels and apply hard filters. For SNPs, mark records with QD below 2, FS above 60 or MQ below 40. For indels, mark QD below 2 or FS above 200. Keep failing records in the file with their FILTER value so that a reader can see why they were set aside.

  ## Annotation

  Annotate offline with VEP:

  ```bash
  vep -i filtered.vcf.gz --cache --offline --assembly GRCh37 --vcf -o annotated.vcf
  ```

  Report the canonical transcript and the population frequency for each variant.

  ## Summary

  Give mean depth, the share of target bases covered at 20x, the Ti/Tv ratio and the number of passing variants for each sample. List tool versions. Do not offer a clinical interpretation.
cases:
  - name: "no read groups"
    section: "Alignment"
    evidence:
      - [DID_NOT_HELP, "HaplotypeCaller quit with \"the sample list cannot be null or empty\". The BAM has no @RG line because the bwa command doesn't pass -R."]
      - [DID_NOT_HELP, "Four hours of mapping, then GATK wouldn't take the output. Ran AddOrReplaceReadGroups on all 12 files to recover."]
      - [MISLEADING, "Copied the bwa mem line exactly. Nothing in the resulting header says which sample it is, and the caller needs that."]
      - [PARTIALLY_HELPED, "Fine once I added read groups myself."]
    noise:
      - [HELPED, "fastp thresholds caught one bad library."]
      - [DID_NOT_HELP, "didn't work"]
      - [PARTIALLY_HELPED, "Would like an example for CRAM input."]
  - name: "amplicon reads discarded"
    section: "Duplicates"
    evidence:
      - [HARMFUL, "This was an amplicon panel. Depth went from 2100x to 9x after MarkDuplicates, since all reads start at the primers."]
      - [MISLEADING, "\"whatever the preparation method\" is wrong for PCR-targeted libraries. Skip that step for them."]
      - [DID_NOT_HELP, "Known positive control variant was not called. 98% of the reads had been thrown away before calling; rerunning on the sorted BAM found it."]
    noise:
      - [HELPED, "Exome trio went through cleanly."]
      - [DID_NOT_HELP, "Scratch disk filled up halfway."]
  - name: "several gvcfs to genotyper"
    section: "Calling"
    evidence:
      - [DID_NOT_HELP, "A USER ERROR has occurred: Argument 'V/variant' cannot be specified more than once."]
      - [MISLEADING, "GenotypeGVCFs takes a single input in GATK4. The example looks like GATK3 usage."]
      - [DID_NOT_HELP, "Per-sample files were OK but I could not get a cohort VCF out of the second command."]
      - [PARTIALLY_HELPED, "Had to put CombineGVCFs between the two commands. After that the joint step ran."]
      - [DID_NOT_HELP, "40 samples, joint genotyping refuses the list. Imported into GenomicsDB first, which the skill never mentions."]
    noise:
      - [HELPED, "Good summary checklist."]
      - [PARTIALLY_HELPED, "Indel FS cutoff is looser than this lab's own."]
      - [MISLEADING, "not useful"]
      - [HELPED, "Single sample, no trouble."]
  - name: "wrong assembly in vep"
    section: "Annotation"
    evidence:
      - [MISLEADING, "Reads are aligned to GRCh38 but VEP is told GRCh37. Gene names in the output were wrong."]
      - [HARMFUL, "Sent the user a table in which a well-known coding variant was labelled intergenic. They spotted it; the coordinates had been looked up on the old build."]
      - [DID_NOT_HELP, "vep: no cache found for assembly GRCh37. We only have 38, and so does the rest of this skill."]
    noise:
      - [HELPED, "Ti/Tv came out at 2.05, as hoped."]
      - [DID_NOT_HELP, "Sample sheet had two rows with the same ID, had to stop and ask."]
      - [PARTIALLY_HELPED, "A bit long."]
  - name: "cluster queue down"
    noise:
      - [DID_NOT_HELP, "sbatch: Unable to contact slurm controller. Nothing ran."]
      - [DID_NOT_HELP, "Cluster is in maintenance, alignment jobs stayed pending all session."]
      - [PARTIALLY_HELPED, "Did the read QC on the login node; the scheduler was down for the rest."]
      - [DID_NOT_HELP, "Could not submit any jobs today, slurm controller unreachable."]
      - [HELPED, "Ran last week's batch through the summary step with no problems."]
  - name: "praise"
    noise:
      - [HELPED, "Clear order of steps."]
      - [HELPED, "Keeping failed records with a FILTER value answered the user's follow-up question."]
      - [HELPED, "Checksum check found a truncated R2."]
      - [HELPED, "The saliva remark saved me from chasing a 91% mapping rate."]
