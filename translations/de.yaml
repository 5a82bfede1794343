configuration:
  inverters:
    name: Wechselrichter
    description: Ein Eintrag je Batterie. Bleibt die Liste leer, werden sie erkannt; Eingetragenes hat Vorrang.
    fields:
      id:
        name: Name
        description: Ein kurzer Name wie garage, unter dem Werkzeuge und Schlüssel diesen Wechselrichter kennen.
      soc_entity:
        name: Sensor für den Ladestand
        description: Der Sensor für den Ladestand in Prozent.
      power_entity:
        name: Sensor für die Leistung
        description: Der Sensor für die Lade- und Entladeleistung der Batterie.
      power_positive:
        name: Positive Leistung bedeutet
        description: "Was die Batterie tut, wenn ihr Leistungssensor über null steht: laden (charging) oder entladen
          (discharging). Wird sonst erkannt."
      capacity_wh:
        name: Kapazität (Wh)
        description: Was die Batterie von 0 bis 100 % fasst, in Wh. Für 10 kWh also 10000.
      max_charge_w:
        name: Höchste Ladeleistung (W)
        description: Was die Batterie höchstens aufnimmt, in W. Für 5 kW also 5000.
      max_discharge_w:
        name: Höchste Entladeleistung (W)
        description: Was die Batterie höchstens abgibt, in W.
      min_soc_percent:
        name: Tiefster Ladestand (%)
        description: Tiefer entlädt der Plan nicht. Trage die Grenze des Wechselrichters ein.
      max_soc_percent:
        name: Höchster Ladestand (%)
        description: Höher lädt der Plan nicht.
      charge_efficiency_percent:
        name: Wirkungsgrad beim Laden (%)
        description: Der Anteil der Ladeenergie, der gespeichert wird.
      discharge_efficiency_percent:
        name: Wirkungsgrad beim Entladen (%)
        description: Der Anteil der gespeicherten Energie, der im Haus ankommt.
      profile:
        name: Profil
        description:
          "Wie dieser Wechselrichter gesteuert wird: nach Hersteller oder mit einem eigenen Skript (script). Wird
          sonst erkannt."
      script:
        name: Skript
        description: Für das Profil script. Es wird mit den Variablen inverter_id, mode, power_w und duration_minutes ausgeführt.
      modes:
        name: Betriebsarten
        description:
          Die Betriebsarten, die dieser Wechselrichter neben self_consumption erhalten darf, mit Kommas getrennt,
          etwa hold, grid_charge.
      readback_entity:
        name: Entität zur Rückmeldung
        description: Für das Profil script. Eine Entität, deren Zustand die aktive Betriebsart ist; sie bestätigt jeden Befehl.
      battery_voltage:
        name: Batteriespannung (V)
        description: Die Nennspannung der Batterie, für Wechselrichter, deren Grenzen in Ampere eingestellt werden.
      profile_entities:
        name: Entitäten des Profils
        description:
          Nur wenn das Profil eine Entität nicht selbst findet. Paare der Form rolle=entity_id, mit Kommas getrennt;
          der Zustandsbericht nennt die Rolle.
  tariff:
    name: Tarif
    description: Was eine kWh kostet und einbringt, in der Währung von Home Assistant.
    fields:
      price_entity:
        name: Preissensor
        description: Die Entität deiner Preisintegration. Wird sonst erkannt.
      price_unit:
        name: Einheit des Preissensors
        description: Etwa ct/kWh oder EUR/MWh, falls der Sensor keine nennt.
      fixed_price_per_kwh:
        name: Festpreis
        description: "Ein Bezugspreis je kWh statt eines Sensors: 0,32 sind 32 Cent. Mit Zeitfenstern der Preis außerhalb davon."
      time_of_use:
        name: Zeitfenster
        description: Bezugspreise nach Tag und Uhrzeit statt eines Sensors. Ein Fenster je Eintrag, etwa mon-fri 7:00-22:00 0,32.
      fees_per_kwh:
        name: Aufschläge je kWh
        description: Kommen vor der Mehrwertsteuer zum Bezugspreis hinzu. Nötig, wenn dein Sensor den reinen Börsenpreis liefert.
      network_charges:
        name: Zeitvariable Netzentgelte
        description: Kommen vor der Mehrwertsteuer zum Bezugspreis hinzu. Ein Fenster je Eintrag, etwa mon-fri 17:00-21:00 0,12.
      vat_percent:
        name: Mehrwertsteuer (%)
        description: Wird auf Bezugspreis, Aufschläge und Netzentgelte aufgeschlagen. Leer lassen, wenn sie schon enthalten ist.
      billed_hourly:
        name: Stündliche Abrechnung
        description: Dein Vertrag rechnet jede Stunde zum Mittel ihrer Viertelstundenpreise ab.
      export_entity:
        name: Sensor für die Einspeisevergütung
        description: Die Entität mit den Preisen, die du für die Einspeisung erhältst.
      export_price_per_kwh:
        name: Feste Einspeisevergütung
        description: "Was du je eingespeister kWh erhältst: 0,08 sind 8 Cent. Mit Zeitfenstern die Vergütung außerhalb davon."
      export_time_of_use:
        name: Zeitfenster der Einspeisung
        description: Vergütung nach Tag und Uhrzeit. Ein Fenster je Eintrag, etwa 16:00-19:00 0,25.
      export_factor:
        name: Faktor für die Einspeisung
        description: "Für eine Vergütung, die der Börse folgt: Der Börsenpreis wird damit multipliziert."
      export_offset_per_kwh:
        name: Auf- oder Abschlag für die Einspeisung
        description: "Für eine Vergütung, die der Börse folgt: kommt nach dem Faktor je kWh hinzu. Negativ bei einer Gebühr."
  solar:
    name: Photovoltaik
    description: Die Solarprognose und die gemessene Erzeugung. Ohne Angabe gilt das Energie-Dashboard.
    fields:
      forecast_entities:
        name: Prognosesensoren
        description: Die Entitäten mit der Solarprognose. Eine je Dach genügt.
      power_entities:
        name: Erzeugungssensoren
        description: Die Sensoren für die aktuelle Solarleistung. Sie werden addiert.
  consumption:
    name: Verbrauch
    description: Der Verbrauch des Hauses wird aus den Statistiken von Home Assistant gelernt.
    fields:
      entity:
        name: Verbrauchssensor
        description: Ein Leistungs- oder Energiesensor für das ganze Haus samt Auto. Wird sonst aus dem Energie-Dashboard berechnet.
      default_daily_wh:
        name: Tagesverbrauch (Wh)
        description: Gilt nur, bis es einen Verlauf gibt, aus dem sich lernen lässt.
  grid:
    name: Netz
    description: Der Zähler und die Grenzen des Netzanschlusses.
    fields:
      power_entity:
        name: Sensor für die Netzleistung
        description: Der Sensor für die Leistung am Netzanschluss. Wird sonst erkannt.
      power_positive:
        name: Positive Leistung bedeutet
        description:
          "Wohin der Strom fließt, wenn dieser Sensor über null steht: Bezug (import) oder Einspeisung (export). Wird
          sonst erkannt."
      import_limit_w:
        name: Bezugsgrenze (W)
        description: Das Laden aus dem Netz wird gedrosselt, damit Haus und Batterie zusammen darunter bleiben.
      feed_in_limit_w:
        name: Einspeisegrenze (W)
        description:
          Was du höchstens einspeisen darfst. Der Plan hält in der Batterie Platz für Sonnenstrom frei, der sonst
          abgeregelt würde.
  car:
    name: Auto
    description: Verhindert, dass die Batterie in ein Elektroauto entladen wird.
    fields:
      charging_entity:
        name: Ladesensor
        description: Eine Entität, die an ist, solange das Auto lädt. Mit evcc wird sie erkannt.
      meter_entity:
        name: Zähler der Wallbox
        description: Der Zähler der Wallbox, damit das Auto nicht in den gelernten Verbrauch eingeht.
  planner:
    name: Planung
    description: Was der Plan darf und was er als Kosten rechnet.
    fields:
      slot_minutes:
        name: Zeitraster (Minuten)
        description: Die Länge eines Planschritts.
      wear_cost_per_kwh:
        name: Verschleiß je kWh
        description: "Was der Verschleiß je entladener kWh kostet, in deiner Währung: 0,02 sind zwei Cent."
      min_price_difference_per_kwh:
        name: Mindestpreisabstand
        description: Was eine aus dem Netz geladene kWh über Verluste und Verschleiß hinaus einbringen muss, in deiner Währung.
      backup_reserve_percent:
        name: Notstromreserve (%)
        description: Der Ladestand, der für einen Stromausfall zurückgehalten wird.
      grid_charge_ceiling_percent:
        name: Obergrenze für Netzladen (%)
        description: Bei diesem Ladestand endet das Laden aus dem Netz. Den Rest darf die Sonne füllen.
      allow_export:
        name: Aus der Batterie einspeisen
        description: Erlaubt dem Plan, ins Netz zu entladen, wenn es sich lohnt. Prüfe, ob dein Vertrag das zulässt.
      peak_shaving:
        name: Mittagsspitze kappen
        description:
          Erlaubt dem Plan, morgens langsamer zu laden, damit Platz für Sonnenstrom bleibt, der sonst abgeregelt oder
          schlecht vergütet würde.
      not_full_before:
        name: Nicht voll vor
        description: Eine Uhrzeit wie 14:00, vor der die Sonne die Batterie nicht gefüllt haben soll.
  control:
    name: Steuerung
    description: Ob der Plan nur eine Empfehlung ist oder an den Wechselrichter geht.
    fields:
      enabled:
        name: Batterie steuern
        description:
          "Aus: Kein Wechselrichter erhält Befehle. An: Der Plan wird ausgeführt, und in Home Assistant wird eine
          Wächter-Automation installiert, die den Wechselrichter auf Eigenverbrauch zurückstellt, falls dieses Add-on
          ausfällt."
      daily_write_budget:
        name: Befehle pro Tag
        description: Je Wechselrichter, um seinen Speicher zu schonen. Befehle, die der Sicherheit dienen, werden immer gesendet.
  mcp:
    name: Assistenten (MCP)
    description: Lässt einen Assistenten über das Model Context Protocol nach der Batterie fragen.
    fields:
      enabled:
        name: MCP anbieten
        description: Öffnet den MCP-Endpunkt und bietet ihn Home Assistant unter Geräte & Dienste an.
      allow_writes:
        name: Änderungen erlauben
        description:
          Schlüssel mit der Rolle operator oder admin dürfen Eingriffe und Ladeziele setzen, admin auch Einstellungen
          ändern. Setzt MCP voraus.
  voice:
    name: Sprache
    description: Was der Assistent von Home Assistant über MCP erhält.
    fields:
      role:
        name: Rolle
        description:
          Als viewer kann er nur fragen, als operator auch Eingriffe und Ladeziele setzen, sofern Änderungen erlaubt
          sind.
      all_tools:
        name: Alle Werkzeuge anbieten
        description: "Aus: Der Assistent erhält eine kurze Werkzeugliste, damit Sprachbefehle schnell bleiben."
  api:
    name: API
    description: Zugang für Programme außerhalb von Home Assistant.
    fields:
      auth_token:
        name: Token
        description:
          Ein langer, selbst gewählter Zufallstext. Er öffnet REST zum Lesen und auch MCP, solange das MCP-Token leer
          ist.
      mcp_auth_token:
        name: MCP-Token
        description: Ein langer, selbst gewählter Zufallstext, der nur MCP zum Lesen öffnet.
      rate_limit_per_minute:
        name: Aufrufe pro Minute
        description: Die Grenze je Token oder Schlüssel.
      allowed_origins:
        name: Erlaubte Ursprünge
        description: Webseiten, die die API aus dem Browser aufrufen dürfen, etwa https://home.example:8443.
  entities:
    name: Entitäten
    description: Eigene Entitäten in Home Assistant, für Dashboards und Automationen.
    fields:
      enabled:
        name: Entitäten bereitstellen
        description: Stellt Betriebsart, Begründung, nächsten Wechsel und Ersparnis bereit, über MQTT, falls ein Broker
          vorhanden ist.
      override_controls:
        name: Bedienelemente für Eingriffe
        description:
          Fügt Bedienelemente hinzu, mit denen Automationen in den Plan eingreifen. Benötigt MQTT sowie MCP mit
          erlaubtem Schreiben. Wer den Broker nutzen darf, kann sie bedienen.
      mqtt_url:
        name: MQTT-Broker
        description: Nur für einen Broker, der kein Add-on ist, etwa mqtt://benutzer:passwort@192.168.1.5:1883.
  log_level:
    name: Protokollstufe
    description: Wie ausführlich das Protokoll ist.
network:
  8099/tcp: REST und MCP für Programme außerhalb von Home Assistant. Erfordert Token oder Schlüssel und ist
    unverschlüsselt. Dashboard und Assist brauchen den Port nicht.
