title: The NRC Hashtag Emotion lexicon
access: by_hand
terms: research use, no redistribution
shareable: false
citation: Mohammad & Kiritchenko 2015
homepage: https://saifmohammad.com/WebPages/lexicons.html
