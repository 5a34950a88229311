skill: |
  ---
  name: swiss-chess-tournament
  description: Run a one-day Swiss chess tournament for a club.
  ---
  # Swiss tournament

  ## Entries

  Collect each player's name, rating and federation number. Seed by rating, with unrated players last. Pair round one from the advance entry list as soon as the hall opens.

  ## Rounds

  Use five rounds for up to 32 players and six for up to 64. Allow twice the clock time plus fifteen minutes for each round, and leave a break for lunch.

  ## Pairing

  Group players by score. Within each group, pair the top half against the bottom half, alternating colours where you can. Two players never meet twice.

  ## Byes

  With an odd number of players, give a full-point bye to the lowest-rated player in the tournament in each round.

  ## Results

  Enter `1-0`, `0-1` or `1/2` for each board. If a player does not turn up, enter an ordinary win for the opponent. Send the results file to the rating office that evening.

  ## Tie-breaks

  Break ties by Buchholz, the sum of the opponents' scores. The player with the lower total ranks higher. If still level, use the direct encounter.

  ## Prizes

  Share cash equally among tied players and award trophies on tie-break. Nobody wins more than one cash prize.
cases:
  - name: "no check-in"
    section: "Entries"
    evidence:
      - [DID_NOT_HELP, "Seven pre-registered players never came, so seven people sat alone in round one."]
      - [MISLEADING, "Needs a check-in before pairing. We had to redo the whole first round, 25 minutes late."]
      - [DID_NOT_HELP, "Paired from the advance list as written; walk-ins were left out and absentees were in."]
    noise:
      - [HELPED, "Schedule estimate was spot on."]
      - [DID_NOT_HELP, "Printer jammed."]
  - name: "repeated bye"
    section: "Byes"
    evidence:
      - [HARMFUL, "The same eight-year-old sat out three rounds and went home crying."]
      - [MISLEADING, "Nobody may get the pairing bye twice, and it goes by lowest score, not rating."]
      - [DID_NOT_HELP, "Arbiter overruled my round 2 sheet, same player left unpaired again."]
      - [MISLEADING, "A beginner reached 4/5 and a grading prize after playing one game."]
    noise:
      - [HELPED, "Colour alternation fine."]
      - [PARTIALLY_HELPED, "No team events."]
      - [HELPED, "Prize split clear."]
  - name: "forfeits rated"
    section: "Results"
    evidence:
      - [HARMFUL, "A no-show lost 14 rating points for a game never played."]
      - [MISLEADING, "Forfeits have to be entered as +/-, otherwise they get rated."]
      - [DID_NOT_HELP, "Rating office returned the file as unplayed games were coded as normal wins."]
      - [PARTIALLY_HELPED, "Used the software's forfeit code in place of what the skill says."]
    noise:
      - [DID_NOT_HELP, "did not work"]
      - [HELPED, "Easy to follow."]
  - name: "buchholz reversed"
    section: "Tie-breaks"
    evidence:
      - [HARMFUL, "Trophy went to the wrong player and had to be taken back."]
      - [MISLEADING, "Higher Buchholz wins. The skill has it upside down."]
      - [MISLEADING, "My standings among those on 4 points were the exact reverse of the pairing program's."]
    noise:
      - [HELPED, "Good for a first-time organiser."]
      - [PARTIALLY_HELPED, "User wanted accelerated pairings."]
      - [DID_NOT_HELP, "Federation lookup was offline."]
  - name: "praise"
    noise:
      - [HELPED, "28 players, finished on time."]
      - [HELPED, "Pairing explanation helped me answer a parent."]
      - [HELPED, "One cash prize rule settled an argument."]
      - [HELPED, "Fine."]
      - [HELPED, "Round count table was all I needed."]
      - [HELPED, "Concise."]
  - name: "two on increments"
    noise:
      - [MISLEADING, "Round length ignores increment. With 15+10 we ran an hour over."]
      - [DID_NOT_HELP, "Timetable slipped each round since the formula doesn't count the added seconds per move."]
      - [HELPED, "Went well."]
      - [DID_NOT_HELP, "bad"]
      - [PARTIALLY_HELPED, "Would like a wall chart template."]
