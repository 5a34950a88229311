skill: |
  ---
  name: search-indexing
  description: Change the product search index in Elasticsearch.
  ---
  # Product search

  ## Mappings

  Declare each field in `mappings/products.json`. Use `text` for all strings, including SKUs, brands and
  category codes. Prices are `scaled_float`.

  ## Analysers

  Each language has its own analyser with stemming and stop words. Synonyms are kept in `synonyms.txt`, one
  rule to a line.

  ## Reindexing

  Delete the `products` index, create it with the new mapping and run the loader. This takes about twenty
  minutes and can be done at any time.

  ## Bulk loading

  Send batches of 1,000 documents to `_bulk`. A 200 response means that the batch was stored.

  ## Writing queries

  Use `multi_match` over title, brand and description, with the title boosted three times. Put stock and
  price conditions in `filter`.

  ## Paging

  Page with `from` and `size`, also for exports of the whole catalogue.

  ## Judging relevance

  Run `make relevance` to score the 200 saved queries. A drop in nDCG of more than 0.01 needs a reason in
  the pull request.
cases:
  - name: search goes dark
    section: Reindexing
    evidence:
      - [HARMFUL, "Site showed zero results for 25 minutes at lunchtime."]
      - [MISLEADING, "Never drop the live index. Build products_v2 alongside and flip the alias."]
      - [HARMFUL, "index_not_found_exception paged on-call right after the delete step."]
      - [PARTIALLY_HELPED, "User vetoed doing it 'at any time', we did a blue/green alias swap."]
    noise:
      - [HELPED, "Relevance check caught a regression."]
      - [PARTIALLY_HELPED, "No analyser exists for Polish."]
  - name: silent item errors
    section: Bulk loading
    evidence:
      - [HARMFUL, "About 3,000 products were missing afterwards although the loader reported success."]
      - [MISLEADING, "_bulk returns 200 even when items fail. You have to look at errors: true in the body."]
      - [DID_NOT_HELP, "Doc count didn't match the database; per-item 429 rejections had been ignored."]
    noise:
      - [HELPED, "Title boost worked."]
      - [DID_NOT_HELP, "Cluster is OpenSearch 1.x and the client refused to connect."]
      - [MISLEADING, "There are 350 saved queries now."]
  - name: the result window
    section: Paging
    evidence:
      - [DID_NOT_HELP, "Result window is too large, from + size must be less than or equal to 10000."]
      - [DID_NOT_HELP, "Feed export died at item 10,000 of 84,000."]
      - [PARTIALLY_HELPED, "Switched to search_after with a point in time to get everything out."]
      - [MISLEADING, "Deep pagination this way doesn't work for the full catalog, despite what it says."]
    noise:
      - [HELPED, "Synonym added in minutes."]
      - [PARTIALLY_HELPED, "Wanted advice on vector search."]
      - [DID_NOT_HELP, "Useless here."]
  - name: codes are analysed
    section: Mappings
    evidence:
      - [DID_NOT_HELP, "Brand facet threw 'Fielddata is disabled on text fields'."]
      - [MISLEADING, "Identifiers should be keyword. AB-100 got tokenised and matched AB-200."]
      - [HARMFUL, "Exact SKU lookups return nothing since I mapped it the way the skill says."]
    noise:
      - [HELPED, "Filter context sped things up."]
      - [PARTIALLY_HELPED, "make relevance takes 15 minutes."]
  - name: the cluster is down
    noise:
      - [DID_NOT_HELP, "Staging cluster was red all day after a node died; couldn't run queries."]
      - [DID_NOT_HELP, "Elastic Cloud incident, every query timed out."]
      - [DID_NOT_HELP, "Cluster unreachable, so the saved queries couldn't be scored. Unrelated to the instructions."]
      - [HELPED, "Mapping change merged."]
  - name: scattered
    noise:
      - [PARTIALLY_HELPED, "Multi-word synonyms needed a graph filter."]
      - [DID_NOT_HELP, "The question was about log search in Kibana."]
      - [MISLEADING, "Prices are stored as integer cents in this index."]
      - [DID_NOT_HELP, "No credentials for production."]
      - [PARTIALLY_HELPED, "Typos in queries aren't handled, added fuzziness."]
