title: Ren-CECps, Chinese blog posts annotated with eight emotions
access: by_hand
terms: signed agreement, no redistribution
shareable: false
citation: Quan & Ren 2010
homepage: Fuji Ren's laboratory at Tokushima University
