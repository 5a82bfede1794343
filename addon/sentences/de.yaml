# The topics and the syntax are those of en.yaml.
silence: Batcontrol Edge antwortet nicht. Es wurde beendet oder erreicht Home Assistant nicht.
topics:
  level:
    example: Wie voll ist der Speicher?
    sentences:
      - wie voll ist (der (Speicher|Akku|Hausakku|Batteriespeicher)|die (Batterie|Hausbatterie))
      - wie [hoch] ist der Ladestand [des Speichers|der Batterie|vom Speicher]
      - wie viel (Energie|Strom) ist [noch] (im Speicher|in der Batterie)
  why:
    example: Warum lädt der Speicher?
    sentences:
      - (warum|wieso|weshalb) (lädt|entlädt) [sich] (der (Speicher|Akku)|die Batterie) [gerade|jetzt] [nicht] [aus dem Netz]
      - (warum|wieso|weshalb) wird (der (Speicher|Akku)|die Batterie) [gerade|jetzt] [nicht] (geladen|entladen)
      - was macht (der (Speicher|Akku)|die Batterie) [gerade|jetzt]
  cheapest_time:
    example: Wann ist der Strom am günstigsten?
    sentences:
      - wann ist [der] Strom am (günstigsten|billigsten)
      - wann ist die (günstigste|billigste) Zeit
      - wann soll ich (die (Spülmaschine|Waschmaschine)|den (Geschirrspüler|Trockner)) (starten|anstellen|einschalten)
  plan:
    example: Was ist der Speicherplan für heute?
    sentences:
      - (was|wie) ist der (Speicherplan|Batterieplan|Plan für den Speicher|Plan für die Batterie) [[für] heute]
      - was (macht|plant) (der (Speicher|Akku)|die Batterie) heute
  sun:
    example: Wie viel Sonne gibt es morgen?
    sentences:
      - (wie viel|wieviel) (Sonne|Solarstrom) (gibt es|kommt|bekommen wir) morgen
      - wie ist die Solarprognose [für morgen]
  savings:
    example: Wie viel hat der Speicher gespart?
    sentences:
      - (wie viel|wieviel) [Geld] hat (der (Speicher|Akku)|die Batterie) (gespart|eingespart)
      - wie hoch ist die Ersparnis [des Speichers|der Batterie]
