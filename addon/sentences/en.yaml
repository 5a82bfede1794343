# What Assist understands, by topic, in Home Assistant's syntax: [optional], (one|other), and no punctuation.
# `example` is shown in the dashboard. `silence` is said when the add-on does not answer.
silence: Batcontrol Edge is not answering. It has stopped, or it cannot reach Home Assistant.
topics:
  level:
    example: How full is the battery?
    sentences:
      - how (full|charged) is (the|my|our) [home|house] battery
      - (what is|what's) (the|my|our) [home|house] battery (level|charge|state of charge)
      - how much (energy|charge) is [left] in (the|my|our) [home|house] battery
  why:
    example: Why is the battery charging?
    sentences:
      - why is (the|my|our) [home|house] battery [not] (charging|discharging|holding|idle|empty|full) [now|right now|from the grid]
      - why isn't (the|my|our) [home|house] battery (charging|discharging) [now|right now]
      - (what is|what's) (the|my|our) [home|house] battery doing [now|right now]
  cheapest_time:
    example: When is power cheapest?
    sentences:
      - when is (power|electricity|energy) cheapest
      - (when is|when's|what is|what's) the cheapest time [to use (power|electricity)]
      - when should (I|we) (run|start) the (dishwasher|washing machine|dryer)
  plan:
    example: What is the battery plan for today?
    sentences:
      - (what is|what's) the [home|house] battery plan [[for] today]
      - (what is|what's) today's battery plan
      - what will (the|my|our) [home|house] battery do today
  sun:
    example: How much sun is expected tomorrow?
    sentences:
      - how much (sun|solar|solar power|solar energy) (is expected|will there be|will we get) tomorrow
      - (what is|what's) the solar forecast [for tomorrow]
      - (what is|what's) tomorrow's solar forecast
  savings:
    example: How much has the battery saved?
    sentences:
      - how much [money] (has|did) (the|my|our) [home|house] battery (saved|save) [me|us]
      - what are (the|my|our) battery savings
