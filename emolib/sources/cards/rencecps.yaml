title: Ren-CECps, Chinese blog posts annotated with eight emotions
access: by_hand
terms: signed agreement, no redistribution
shareable: false
citation: Quan & Ren 2010
references:
  - author: Quan, C. and Ren, F.
    year: 2010
    title: A Blog Emotion Corpus for Emotional Expression Analysis in Chinese
    journal: Computer Speech & Language
homepage: Fuji Ren's laboratory at Tokushima University
