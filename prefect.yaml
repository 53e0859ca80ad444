name: emolib
