skill: |
  ---
  name: systematic-review-search
  description: Build, run and document a PubMed search for a systematic review and prepare the records for screening.
  ---
  # Systematic review search

  ## Frame the question

  Restate the question as population, intervention, comparator and outcome. Search on population and intervention only, because abstracts report outcomes inconsistently. Ask the review lead for three to five papers that the search must find, and keep their PMIDs as a test set.

  ## Build the query

  For each concept, find the matching MeSH heading and use it alone. Free-text terms add noise and are unnecessary, since every PubMed record is indexed. Join the concepts with AND:

  ```
  "Diabetes Mellitus, Type 2"[Mesh] AND "Exercise Therapy"[Mesh]
  ```

  Read the Search Details panel to see how PubMed interpreted the query.

  ## Apply limits

  Always add `AND free full text[sb]` so that the papers can be read later. Add date or language limits only if the protocol specifies them, and write down the reason for each. For trials, use the Cochrane sensitivity-maximising filter.

  ## Download the records

  Fetch the identifiers through E-utilities:

  ```bash
  curl -G https://eutils.ncbi.nlm.nih.gov/entrez/eutils/esearch.fcgi \
    --data-urlencode db=pubmed --data-urlencode "term=$QUERY" -o ids.xml
  ```

  The response contains all matching PMIDs. Pass them to `efetch` with `rettype=medline`. Stay under three requests a second unless you have an API key, and keep the raw files unchanged.

  ## Remove duplicates

  Merge the PubMed records with any exports that the team supplies from other databases. Lowercase the titles, strip punctuation and delete every record whose first 40 title characters match an earlier one. No manual check is needed. Note the number removed.

  ## Prepare for screening

  Export one RIS file containing:

  - title and abstract
  - authors, journal and year
  - DOI and PMID
  - the source database

  Keep records that have no abstract. Two people screen independently, so do not add your own relevance ratings to the file. Suggest a pilot of 50 records to check that they read the criteria the same way.

  ## Document the search

  Save the exact query, the platform, the date it was run and the number of results. Fill in the identification boxes of the PRISMA 2020 flow diagram. Someone who has only your log should be able to repeat the search. If submission is more than a year away, remind the lead that the search will need an update.
cases:
  - name: subject headings only
    section: Build the query
    evidence:
      - [MISLEADING, "Not every PubMed record is indexed. MeSH-only drops in-process and non-MEDLINE citations; it needs [tiab] synonyms ORed in."]
      - [DID_NOT_HELP, "Two of the five must-find papers were absent, both published last month with no headings assigned. Adding keywords retrieved them."]
      - [DID_NOT_HELP, "The heading for our condition was introduced in 2023, so using it alone returned almost nothing earlier."]
      - [MISLEADING, "Librarian's PRESS review failed the strategy for having no text words. I had left them out on the skill's advice. Hits went from 412 to 1,180 on revision."]
    noise:
      - [HELPED, "Test set idea is excellent."]
      - [DID_NOT_HELP, "Team wanted Embase syntax."]
      - [HELPED, "RIS imported into Rayyan cleanly."]
  - name: open access filter
    section: Apply limits
    evidence:
      - [HARMFUL, "The free full text filter silently excluded the two largest trials. Screening was half done before anyone saw."]
      - [MISLEADING, "Restricting to what is free to read biases the review. The university has subscriptions anyway."]
      - [DID_NOT_HELP, "Every paywalled paper in my test set was missing. Dropped the [sb] clause and they all came back."]
    noise:
      - [DID_NOT_HELP, "Could not finish."]
      - [PARTIALLY_HELPED, "PICO is an awkward fit for a qualitative question; used SPIDER."]
      - [HELPED, "Search log was accepted as the appendix."]
      - [HELPED, "Search Details showed me a typo."]
      - [DID_NOT_HELP, "Sandbox had no network."]
  - name: only twenty ids
    section: Download the records
    evidence:
      - [MISLEADING, "Count is 1843 but IdList has 20 entries. 'Contains all matching PMIDs' is untrue without retmax."]
      - [HARMFUL, "Told the lead there were just twenty studies on the topic. The website shows over 900 for the same string."]
      - [DID_NOT_HELP, "esearch only gives the first page. Had to use usehistory=y and loop over retstart."]
      - [PARTIALLY_HELPED, "Worked after appending retmax=10000."]
      - [DID_NOT_HELP, "Three different queries and each export was exactly 20 records long. Never found out why."]
      - [MISLEADING, "curl example truncates the results with no warning"]
    noise:
      - [HELPED, "Good explanation of why outcomes are left out."]
      - [PARTIALLY_HELPED, "A link to the PRISMA template would save a step."]
  - name: distinct papers deleted
    section: Remove duplicates
    evidence:
      - [HARMFUL, "61 different trials starting 'Effectiveness of cognitive behavioural therapy for' collapsed into one record."]
      - [MISLEADING, "A 40-character title prefix is much too loose. Match DOI or PMID first, then full title with year and author, and look at the remainder."]
      - [HARMFUL, "The trial's protocol was kept and its results paper and five-year follow-up were discarded as copies. Restored from the raw files."]
      - [PARTIALLY_HELPED, "Dedup removed 38% of a single-database export, which can't be right. Used identifiers instead."]
    noise:
      - [MISLEADING, "not what I expected"]
      - [HELPED, "Pilot of 50 exposed a disagreement on age criteria."]
      - [DID_NOT_HELP, "The Scopus export the user gave me was corrupt."]
  - name: wrong task
    noise:
      - [DID_NOT_HELP, "I was asked to review a pull request. This is about medical literature."]
      - [DID_NOT_HELP, "Loaded for 'systematically search the repo for deprecated calls'. Irrelevant."]
      - [DID_NOT_HELP, "User wanted restaurant reviews."]
      - [DID_NOT_HELP, "Task was to write a peer review of one manuscript, no searching involved."]
      - [HELPED, "Right tool for framing a scoping question."]
  - name: one session repeats
    noise:
      - [DID_NOT_HELP, "Screening tool rejects the RIS file.", s1]
      - [DID_NOT_HELP, "RIS import failed again after re-exporting.", s1]
      - [MISLEADING, "Prepare for screening says RIS but this lab's in-house tool won't take it.", s1]
      - [DID_NOT_HELP, "Fourth try, RIS still refused.", s1]
      - [HELPED, "File loaded into Covidence first time."]
      - [HELPED, "Documentation checklist is complete."]
