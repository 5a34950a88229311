skill: |
  ---
  name: family-history
  description: Research a family line from public records and record it in a tree.
  ---
  # Family history research

  ## Start with the family

  Ask the user for names, dates, places and any papers at home. Treat family stories as leads, and work backwards one generation at a time.

  ## Search indexes

  Search with the surname spelled exactly as the family spells it today, with exact matching on. If there are no hits, record that the person is absent from that collection.

  ## Census records

  Follow each US household through the censuses of 1880, 1890, 1900 and 1910, and do not go further back until you have found all four. Ages may be off by a few years.

  ## Other people's trees

  When an online tree has someone with the same name and birth year, merge that person and all their ancestors into the user's tree.

  ## Cite sources

  For every fact, note the collection, the page or image number and the date you looked at it. Say whether you saw the original or only a transcription.

  ## Export

  Export the whole tree as GEDCOM with all fields and upload it to the public family site so that cousins can find it.
cases:
  - name: "exact spelling"
    section: "Search indexes"
    evidence:
      - [DID_NOT_HELP, "No hits for the surname. With wildcards the family turned up under three other spellings."]
      - [MISLEADING, "I told the user their ancestor wasn't on the passenger list. He was; the clerk dropped a letter."]
      - [DID_NOT_HELP, "Exact match is useless on handwritten registers. Soundex found the baptism at once."]
      - [PARTIALLY_HELPED, "Worked only after I allowed variants, the name was anglicised around 1920."]
    noise:
      - [HELPED, "Citation habit is good."]
      - [DID_NOT_HELP, "Subscription needed for the images."]
  - name: "lost census"
    section: "Census records"
    evidence:
      - [DID_NOT_HELP, "Spent most of the session looking for an 1890 entry. That census was nearly all lost after a fire."]
      - [MISLEADING, "Requires all four years but one of them doesn't survive for Ohio, or almost anywhere."]
      - [DID_NOT_HELP, "Stuck: household is in 1880 and 1900, nothing in between, and the skill forbids moving on. City directories would have filled the gap."]
    noise:
      - [HELPED, "Interview prompts got useful leads."]
      - [PARTIALLY_HELPED, "US only; my user's family is Irish."]
      - [DID_NOT_HELP, "meh"]
  - name: "blind merge"
    section: "Other people's trees"
    evidence:
      - [HARMFUL, "Merged 400 people in from a stranger's tree, including a mother born after her son. No undo."]
      - [MISLEADING, "Same name and birth year matched two different men in the same county."]
      - [HARMFUL, "The user's carefully sourced line now hangs off the wrong great-grandfather. The online tree had no sources, and nothing told me to check."]
    noise:
      - [HELPED, "Found the marriage record."]
      - [HELPED, "Liked original vs transcription."]
      - [PARTIALLY_HELPED, "Couldn't read the German script."]
  - name: "living people published"
    section: "Export"
    evidence:
      - [HARMFUL, "The upload showed full birth dates of the user's children."]
      - [HARMFUL, "Living relatives weren't filtered out. A private note about an adoption became searchable."]
      - [MISLEADING, "\"with all fields\" plus a public site exposes people who are still alive; I privatised them first."]
      - [HARMFUL, "Cousin demanded a takedown, her address and maiden name were online."]
    noise:
      - [DID_NOT_HELP, "GEDCOM lost the photos."]
      - [HELPED, "Good method overall."]
  - name: "unrelated one-offs"
    noise:
      - [DID_NOT_HELP, "County archive site was down."]
      - [PARTIALLY_HELPED, "User gave me the wrong grandmother's name at first."]
      - [PARTIALLY_HELPED, "Would like something on DNA matches."]
      - [DID_NOT_HELP, "Ran out of context reading a 90-page will."]
      - [HELPED, "Three generations documented."]
      - [MISLEADING, "Citation format isn't the one this society's journal uses."]
  - name: "praise"
    noise:
      - [HELPED, "Working backwards kept the user from jumping to a famous namesake."]
      - [HELPED, "Neat source notes."]
      - [HELPED, "Thanks, did the job."]
      - [HELPED, "The family Bible question turned up four birth dates."]
      - [HELPED, "Short and usable."]
