skill: |
  ---
  name: survey-analysis
  description: Turn a customer survey export into a short report.
  ---
  # Survey analysis

  The audience is product managers. They want three findings and the numbers behind them, not a tour of
  every question.

  ## Loading the export

  Download the CSV from Qualtrics and read it with `pd.read_csv(path)`. The first row holds the column names
  and the responses begin on the second.

  ## Removing bad responses

  Drop previews, anyone who finished in under a third of the median time, and anyone who failed the
  attention check. Report how many were removed.

  ## Missing answers

  Fill skipped questions with 0 so that every column is numeric and the totals line up.

  ## Net promoter score

  Promoters answer 8 to 10, detractors 0 to 5. Subtract the share of detractors from the share of promoters
  and round to a whole number.

  ## Comparing segments

  Break results down by plan, region and tenure. Call out any gap of five points or more as a finding.

  ## Open comments

  Read a sample of two hundred, draft up to eight themes, then tag the rest. Quote two or three comments
  word for word for each theme.

  ## Charts

  Use horizontal bars, sorted by value, in the brand palette. State the number of respondents under each.
cases:
  - name: three header rows
    section: Loading the export
    evidence:
      - [DID_NOT_HELP, "Every column came in as object dtype. Lines 2 and 3 of the file are question text and ImportId JSON."]
      - [MISLEADING, "Responses don't begin on the second row; needed skiprows=[1,2]."]
      - [DID_NOT_HELP, "ValueError: could not convert string to float: '{\"ImportId\":\"QID4\"}'"]
      - [PARTIALLY_HELPED, "My n was two too high until I noticed the extra header lines."]
    noise:
      - [HELPED, "Three-findings format went down well."]
      - [PARTIALLY_HELPED, "Couldn't find the brand palette."]
  - name: zeros drag the mean
    section: Missing answers
    evidence:
      - [HARMFUL, "Reported satisfaction of 2.9 on a 1-5 scale; the real figure was 4.1. Blanks had been counted as zero."]
      - [MISLEADING, "fillna(0) turns non-respondents into detractors. Leave them as NaN."]
      - [HARMFUL, "Optional questions looked terrible because people who skipped them pulled the average down. PM caught it in the review."]
    noise:
      - [HELPED, "Speeder filter removed 31 junk rows."]
      - [DID_NOT_HELP, "Data was from Typeform and had no timing."]
      - [PARTIALLY_HELPED, "Eight themes was too few for this one."]
      - [HELPED, "Nice charts."]
  - name: tiny segments
    section: Comparing segments
    evidence:
      - [HARMFUL, "Headlined that APAC is 18 points less happy. That was 7 people. Data science made us retract."]
      - [MISLEADING, "A five-point gap is inside the margin of error for most of these cuts; no significance test is mentioned."]
      - [MISLEADING, "Following the rule gave me 14 'findings', nearly all noise from small subgroups."]
      - [PARTIALLY_HELPED, "Added confidence intervals and a minimum n of 30 per segment myself."]
      - [DID_NOT_HELP, "The difference between plans vanished when the user ran a chi-square on it."]
    noise:
      - [HELPED, "Verbatim quotes made the report."]
      - [DID_NOT_HELP, "Export link had expired."]
  - name: two sessions on the score
    noise:
      - [HARMFUL, "NPS bands are wrong: promoters are 9-10 and detractors 0-6."]
      - [MISLEADING, "My score was 20 higher than the dashboard since 8s were counted as promoters."]
      - [PARTIALLY_HELPED, "User wanted slides instead of a document."]
      - [DID_NOT_HELP, "Survey had only 12 responses."]
      - [HELPED, "Good structure."]
  - name: wishes about charts
    noise:
      - [PARTIALLY_HELPED, "Charts: a diverging bar for Likert items would be a good addition."]
      - [DID_NOT_HELP, "Needed a trend chart across quarters and there's no guidance."]
      - [MISLEADING, "Brand palette isn't colour-blind safe, I'd prefer another."]
      - [PARTIALLY_HELPED, "Should say whether to export charts as SVG or PNG."]
  - name: empty complaints
    noise:
      - [DID_NOT_HELP, "Didn't really help with the survey."]
      - [MISLEADING, "Confusing."]
      - [DID_NOT_HELP, "Not what I needed."]
      - [DID_NOT_HELP, "Did the analysis my own way."]
      - [PARTIALLY_HELPED, "So-so."]
  - name: the vendor is down
    noise:
      - [DID_NOT_HELP, "Qualtrics wouldn't load at all today so there was no CSV to download."]
      - [DID_NOT_HELP, "Export job hung at 0%; Qualtrics support acknowledged a platform-wide problem."]
      - [DID_NOT_HELP, "Could not get the responses, Qualtrics login returned a gateway error for two hours."]
      - [HELPED, "Used last week's file and it went well."]
  - name: different gripes about comments
    noise:
      - [DID_NOT_HELP, "Half the comments were in Spanish and the skill is silent on translation."]
      - [PARTIALLY_HELPED, "Two hundred comments is more than we had in total."]
      - [MISLEADING, "User prefers paraphrases to word for word quotes."]
      - [DID_NOT_HELP, "Was hoping for a sentiment step in Open comments."]
  - name: one session and two strays
    noise:
      - [MISLEADING, "Attention check column doesn't exist in this survey.", a]
      - [DID_NOT_HELP, "Looked again for the attention check, not there.", a]
      - [DID_NOT_HELP, "Can't drop failed attention checks without the column, stopping.", a]
      - [DID_NOT_HELP, "pandas wasn't installed."]
      - [PARTIALLY_HELPED, "Report ran a bit long."]
