import { phrasebook, type Speech } from "../speech.ts";

const english = (say: Speech) => ({
  simulated: (summary: string) => `Simulated home: ${summary}`,
  refused: {
    "validation.input": "That request could not be understood, so nothing was done.",
    not_found: "There is no such thing here, so nothing was done.",
    "permission.denied": "That is not allowed with this access, so nothing was done.",
    "conflict.idempotency": "That request key was already used for something else, so nothing was done.",
    "conflict.state": "That is not possible just now, so nothing was done.",
  },
  failed: "Something went wrong inside Batcontrol Edge, and its log has the details.",
  invertersUnknown: "The inverters are not known yet.",
  calls: (count: number) => (count === 1 ? "One call is on record." : `${say.number(count)} calls are on record.`),
  noChanges: "No change is on record.",
  changes: (count: number, newestAtMs: number, by: string) =>
    `${count === 1 ? "One change is" : `${say.number(count)} changes are`} on record, the last at ${say.time(newestAtMs)} by ${by}.`,
  keys: (count: number) => (count === 1 ? "There is one key." : `There are ${say.number(count)} keys.`),
  keyCreated: (name: string) => `The key ${name} is made, and is shown this once.`,
  keyWouldBeCreated: (name: string) => `The key ${name} would be made.`,
  keyRevoked: (name: string) => `The key ${name} no longer opens anything.`,
  keyWouldBeRevoked: (name: string) => `The key ${name} would no longer open anything.`,
  noVoiceKey: "There is no key for Home Assistant's assistant.",
  voiceKey: "This is the address for Home Assistant's assistant, and it is a secret.",
  voiceKeyRotated: "Home Assistant's assistant has a new key, and the old one no longer works.",
  voiceKeyWouldBeRotated: "Home Assistant's assistant would get a new key, and the old one would stop working.",
});

export const accessPhrases = phrasebook<ReturnType<typeof english>>({
  en: english,
  de: (say) => ({
    simulated: (summary) => `Simuliertes Haus: ${summary}`,
    refused: {
      "validation.input": "Die Anfrage war nicht verständlich, daher ist nichts geschehen.",
      not_found: "Das gibt es hier nicht, daher ist nichts geschehen.",
      "permission.denied": "Das ist mit diesem Zugang nicht erlaubt, daher ist nichts geschehen.",
      "conflict.idempotency": "Diese Anfragekennung wurde schon anders verwendet, daher ist nichts geschehen.",
      "conflict.state": "Das ist gerade nicht möglich, daher ist nichts geschehen.",
    },
    failed: "In Batcontrol Edge ist ein Fehler aufgetreten, Näheres steht im Protokoll.",
    invertersUnknown: "Die Wechselrichter sind noch nicht bekannt.",
    calls: (count) => (count === 1 ? "Ein Aufruf ist verzeichnet." : `${say.number(count)} Aufrufe sind verzeichnet.`),
    noChanges: "Es ist keine Änderung verzeichnet.",
    changes: (count, newestAtMs, by) =>
      `${count === 1 ? "Eine Änderung ist" : `${say.number(count)} Änderungen sind`} verzeichnet, die letzte um ${say.time(newestAtMs)} durch ${by}.`,
    keys: (count) => (count === 1 ? "Es gibt einen Schlüssel." : `Es gibt ${say.number(count)} Schlüssel.`),
    keyCreated: (name) => `Der Schlüssel ${name} ist erstellt und wird nur dieses eine Mal gezeigt.`,
    keyWouldBeCreated: (name) => `Der Schlüssel ${name} würde erstellt.`,
    keyRevoked: (name) => `Der Schlüssel ${name} gilt nicht mehr.`,
    keyWouldBeRevoked: (name) => `Der Schlüssel ${name} würde nicht mehr gelten.`,
    noVoiceKey: "Es gibt keinen Schlüssel für den Assistenten von Home Assistant.",
    voiceKey: "Das ist die Adresse für den Assistenten von Home Assistant, und sie ist geheim.",
    voiceKeyRotated: "Der Assistent von Home Assistant hat einen neuen Schlüssel, und der alte gilt nicht mehr.",
    voiceKeyWouldBeRotated:
      "Der Assistent von Home Assistant bekäme einen neuen Schlüssel, und der alte gälte nicht mehr.",
  }),
});
