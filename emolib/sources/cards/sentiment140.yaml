title: The Sentiment140 lexicon
access: by_hand
terms: research use, no redistribution
shareable: false
citation: Mohammad, Kiritchenko & Zhu 2013
references:
  - author: Mohammad, S. M. and Kiritchenko, S. and Zhu, X.
    year: 2013
    title: "NRC-Canada: Building the State-of-the-Art in Sentiment Analysis of Tweets"
    booktitle: Proceedings of SemEval
homepage: https://saifmohammad.com/WebPages/lexicons.html
