# The emotion words of Shaver et al. (1987) with their lexical variants, and the seventh emotion of Wang et al. (2012).
# Words that often mean something else in a post (#pride, #hope, #passion, #horror, #blessed) are left out.
# `emolib add` copies this list into params.yaml, which is the place to edit it.
anger: [anger, angry, aggravation, aggravated, agitation, agilation, agitated, annoyance, annoyed, annoying, contempt,
        disgust, disgusted, disgusting, envious, exasperated, frustration, frustrated, frustrating, furious, fury, grouchy,
        grumpy, hate, irritation, irritated, irritating, jealous, jealousy, outrage, outraged, rage, resentment]
fear: [fear, fearful, afraid, anxiety, anxious, apprehensive, distress, dread, fright, frightened, frightening, horrified,
       hysteria, mortified, nervous, nervousness, panic, scared, shock, terror, terrified, uneasy, worry, worried]
joy: [joy, joyful, amused, bliss, blissful, cheerful, contentment, delight, delighted, eager, ecstatic, elated, elation,
      enjoy, enjoying, enjoyment, enthusiasm, enthusiastic, euphoria, excited, excitement, exciting, exhilarated, glad,
      happy, happiness, jolly, jubilant, optimism, optimistic, pleased, proud, relieved, satisfaction, satisfied, thrilled]
love: [love, loved, loving, adoration, adore, affection, affectionate, caring, compassion, compassionate, fondness,
       infatuated, infatuation, longing, lovin, sentimental, tenderness]
sadness: [sad, sadness, agony, anguish, ashamed, defeated, dejected, depressed, depressing, depression, despair,
          disappointed, disappointing, disappointment, dismay, embarrassed, embarrassing, gloomy, grief, guilt, homesick,
          hopeless, humiliated, hurt, hurting, insecure, loneliness, lonely, melancholy, miserable, misery, regret,
          rejected, remorse, sorrow, suffering, unhappy]
surprise: [surprise, surprised, surprising, amazed, amazement, astonished, astonishment]
thankfulness: [thankful, thankfulness]
