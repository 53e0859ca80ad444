title: The tweets of Analytics Vidhya's Twitter sentiment contest (its two CSV files)
access: by_hand
terms: none stated
shareable: false
citation: Analytics Vidhya contest data
homepage: https://datahack.analyticsvidhya.com/
