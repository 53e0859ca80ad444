title: The Sentiment140 lexicon
access: by_hand
terms: research use, no redistribution
shareable: false
citation: Mohammad, Kiritchenko & Zhu 2013
homepage: https://saifmohammad.com/WebPages/lexicons.html
