title: EmoInt, the WASSA-2017 emotion intensity tweets
access: authors
terms: research use, no redistribution
shareable: false
citation: Mohammad & Bravo-Marquez 2017
references:
  - author: Mohammad, S. M. and Bravo-Marquez, F.
    year: 2017
    title: WASSA-2017 Shared Task on Emotion Intensity
    booktitle: Proceedings of WASSA
homepage: http://saifmohammad.com/
files:
  - name: anger-ratings-0to1.train.txt
    url: http://saifmohammad.com/WebDocs/EmoInt%20Train%20Data/anger-ratings-0to1.train.txt
    min_lines: 857
  - name: fear-ratings-0to1.train.txt
    url: http://saifmohammad.com/WebDocs/EmoInt%20Train%20Data/fear-ratings-0to1.train.txt
    min_lines: 1147
  - name: joy-ratings-0to1.train.txt
    url: http://saifmohammad.com/WebDocs/EmoInt%20Train%20Data/joy-ratings-0to1.train.txt
    min_lines: 823
  - name: sadness-ratings-0to1.train.txt
    url: http://saifmohammad.com/WebDocs/EmoInt%20Train%20Data/sadness-ratings-0to1.train.txt
    min_lines: 786
  - name: anger-ratings-0to1.dev.gold.txt
    url: http://saifmohammad.com/WebDocs/EmoInt%20Dev%20Data%20With%20Gold/anger-ratings-0to1.dev.gold.txt
    min_lines: 84
  - name: fear-ratings-0to1.dev.gold.txt
    url: http://saifmohammad.com/WebDocs/EmoInt%20Dev%20Data%20With%20Gold/fear-ratings-0to1.dev.gold.txt
    min_lines: 110
  - name: joy-ratings-0to1.dev.gold.txt
    url: http://saifmohammad.com/WebDocs/EmoInt%20Dev%20Data%20With%20Gold/joy-ratings-0to1.dev.gold.txt
    min_lines: 79
  - name: sadness-ratings-0to1.dev.gold.txt
    url: http://saifmohammad.com/WebDocs/EmoInt%20Dev%20Data%20With%20Gold/sadness-ratings-0to1.dev.gold.txt
    min_lines: 74
  - name: anger-ratings-0to1.test.gold.txt
    url: http://saifmohammad.com/WebDocs/EmoInt%20Test%20Gold%20Data/anger-ratings-0to1.test.gold.txt
    min_lines: 760
  - name: fear-ratings-0to1.test.gold.txt
    url: http://saifmohammad.com/WebDocs/EmoInt%20Test%20Gold%20Data/fear-ratings-0to1.test.gold.txt
    min_lines: 995
  - name: joy-ratings-0to1.test.gold.txt
    url: http://saifmohammad.com/WebDocs/EmoInt%20Test%20Gold%20Data/joy-ratings-0to1.test.gold.txt
    min_lines: 714
  - name: sadness-ratings-0to1.test.gold.txt
    url: http://saifmohammad.com/WebDocs/EmoInt%20Test%20Gold%20Data/sadness-ratings-0to1.test.gold.txt
    min_lines: 673
