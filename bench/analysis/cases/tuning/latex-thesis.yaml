skill: |
  ---
  name: latex-thesis
  description: Build a thesis in LaTeX and get it ready for the graduate school.
  ---
  # Thesis in LaTeX

  ## Layout

  Keep one file for each chapter under `chapters/` and pull them in from `main.tex` with `\include`. Put figures in `figures/` and leave the university class file unchanged.

  ## Build

  The class loads `fontspec` for the university typeface. Build with `latexmk -pdf main.tex`, and read the first error in the log before any of the others.

  ## Bibliography

  References use `biblatex` with `backend=biber`. After editing `refs.bib`, run `bibtex main` and build again. Protect capitals in titles with braces.

  ## Figures

  Use vector files for plots. Inside each figure environment put `\includegraphics`, then `\label`, then `\caption`. Refer to figures with `\cref`, never with a typed number.

  ## Clean up

  When stale files cause odd errors, run `rm -f main.*` and `rm -f chapters/*.aux`, then build from scratch.

  ## Final checks

  Search the log for undefined references and overfull boxes. Confirm that all fonts are embedded, that the abstract is under 350 words and that the title matches the one on the registration form.
cases:
  - name: "wrong engine"
    section: "Build"
    evidence:
      - [DID_NOT_HELP, "Fatal Package fontspec Error: The fontspec package requires either XeTeX or LuaTeX."]
      - [MISLEADING, "-pdf selects pdflatex, which can't compile this class. Use -lualatex."]
      - [DID_NOT_HELP, "Wouldn't compile even on the untouched template until I switched engines."]
    noise:
      - [HELPED, "Chapter layout is sensible."]
      - [DID_NOT_HELP, "TeX Live download took too long."]
  - name: "bibtex instead of biber"
    section: "Bibliography"
    evidence:
      - [DID_NOT_HELP, "I found no \\citation commands---while reading file main.aux"]
      - [MISLEADING, "It says backend=biber and then tells you to run bibtex."]
      - [DID_NOT_HELP, "New references show up as bold keys and the list at the end is empty."]
      - [PARTIALLY_HELPED, "ran biber main instead, fine"]
    noise:
      - [HELPED, "Braces tip fixed \"dna\" in titles."]
      - [PARTIALLY_HELPED, "User wanted APA style."]
      - [DID_NOT_HELP, "no good"]
  - name: "label before caption"
    section: "Figures"
    evidence:
      - [MISLEADING, "References to figures print the section number, e.g. \"Section 3.2\" where Figure 3.5 was meant."]
      - [HARMFUL, "I reordered 48 figures to match the skill and broke every cross-reference in a draft that then went to the supervisor."]
      - [DID_NOT_HELP, "The label has to follow the caption. The given order picks up the wrong counter."]
    noise:
      - [HELPED, "Font embedding check was useful."]
      - [PARTIALLY_HELPED, "Nothing on landscape tables."]
  - name: "source deleted"
    section: "Clean up"
    evidence:
      - [HARMFUL, "rm -f main.* deleted main.tex."]
      - [HARMFUL, "Lost the root file with the whole preamble, and it wasn't under version control. Rebuilt from an emailed copy two weeks old."]
      - [MISLEADING, "That wildcard matches the source too. I used latexmk -C."]
      - [HARMFUL, "After clearing stale files the build says there's no such file as main.tex. My doing, following the skill."]
      - [DID_NOT_HELP, "cleanup removed more than aux files, restored from git"]
    noise:
      - [HELPED, "Found two undefined refs before submission."]
      - [HELPED, "Good."]
  - name: "two on abstract limit"
    noise:
      - [MISLEADING, "Graduate school cut the abstract limit to 300 words this year; Final checks still says 350."]
      - [DID_NOT_HELP, "Submission form refused our 340-word abstract."]
      - [HELPED, "Split a huge file into chapters without trouble."]
      - [PARTIALLY_HELPED, "Could cover glossaries."]
  - name: "one session on the class file"
    noise:
      - [DID_NOT_HELP, "Can't change margins without editing the class file, which Layout forbids.", s1]
      - [DID_NOT_HELP, "Still stuck on margins.", s1]
      - [DID_NOT_HELP, "The rule about leaving the class alone blocks the margin change the user wants.", s1]
      - [HELPED, "Compiled and submitted."]
      - [PARTIALLY_HELPED, "Okay."]
