title: The MPQA subjectivity lexicon
access: pinned
terms: none stated
shareable: false
citation: Wilson, Wiebe & Hoffmann 2005
references:
  - author: Wilson, T. and Wiebe, J. and Hoffmann, P.
    year: 2005
    title: Recognizing Contextual Polarity in Phrase-Level Sentiment Analysis
    booktitle: Proceedings of HLT-EMNLP
files:
  - name: subjclueslen1-HLTEMNLP05.tff
    url: https://raw.githubusercontent.com/andyreagan/labMT-simple/c1a5ee10010345d2e12b2b60336c6a00d8285123/labMTsimple/data/MPQA/subjectivity_clues_hltemnlp05.zip
    member: subjclueslen1-HLTEMNLP05.tff
    sha256: 0703a3e4f535aefd899ea23be5e04785b8b4f29b88956d2c9ecf451b54d3f473
