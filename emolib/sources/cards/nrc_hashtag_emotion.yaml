title: The NRC Hashtag Emotion lexicon
access: by_hand
terms: research use, no redistribution
shareable: false
citation: Mohammad & Kiritchenko 2015
references:
  - author: Mohammad, S. M. and Kiritchenko, S.
    year: 2015
    title: Using Hashtags to Capture Fine Emotion Categories from Tweets
    journal: Computational Intelligence
homepage: https://saifmohammad.com/WebPages/lexicons.html
