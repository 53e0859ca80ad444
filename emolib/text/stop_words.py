"""English function words."""

_WORDS = """
a about above after again against all am an and any are aren't as at be because been before being below between both
but by can can't could couldn't did didn't do does doesn't doing don't down during each few for from further get got
had hadn't has hasn't have haven't having he he'd he'll her here hers herself him himself his how i i'd i'll i'm i've
if in into is isn't it its itself just me more most my myself no nor not now of off on once one only or other our ours
ourselves out over own same she she'd she'll should shouldn't so some such than that the their theirs them themselves
then there these they they'd they'll they're they've this those through to too under until up very was wasn't we we'd
we'll we're we've were weren't what when where which while who whom why will with won't would wouldn't you you'd you'll
you're you've your yours yourself yourselves 's
"""
STOP_WORDS = frozenset(_WORDS.split())
