title: The NRC Word-Emotion Association Lexicon (EmoLex)
access: authors
terms: research use, no redistribution
shareable: false
citation: Mohammad & Turney 2013
references:
  - author: Mohammad, S. M. and Turney, P. D.
    year: 2013
    title: Crowdsourcing a Word-Emotion Association Lexicon
    journal: Computational Intelligence
homepage: https://saifmohammad.com/WebPages/lexicons.html
files:
  - name: NRC-Emotion-Lexicon-Wordlevel-v0.92.txt
    url: https://saifmohammad.com/WebDocs/Lexicons/NRC-Emotion-Lexicon.zip
    member: NRC-Emotion-Lexicon/NRC-Emotion-Lexicon-Wordlevel-v0.92.txt
    aliases: [NRC-emotion-lexicon-wordlevel-alphabetized-v0.92.txt]
    min_lines: 140000  # editions differ a little
