# `emolib add FILE` turns on the stage that takes in new versions of added files.
take_in: []
