// The page's own words. The bot's are in domain.yml.
export const LABELS = {
  es: {
    conversation: "Conversación",
    message: "Escribe tu mensaje",
    pin: "Escribe tu PIN",
    send: "Enviar",
    you: "Tú",
    bot: "Asistente",
    panel: "Lo que ha entendido el asistente",
    panelButton: "Análisis",
    panelHint: "Aquí verás el idioma, las intenciones y las entidades de cada mensaje.",
    unsure: "idioma dudoso",
    failed: "El asistente no responde. Vuelve a intentarlo dentro de un momento.",
  },
  eu: {
    conversation: "Elkarrizketa",
    message: "Idatzi zure mezua",
    pin: "Idatzi zure PINa",
    send: "Bidali",
    you: "Zu",
    bot: "Laguntzailea",
    panel: "Laguntzaileak ulertu duena",
    panelButton: "Analisia",
    panelHint: "Hemen ikusiko dituzu mezu bakoitzaren hizkuntza, asmoak eta entitateak.",
    unsure: "hizkuntza zalantzazkoa",
    failed: "Laguntzaileak ez du erantzuten. Saiatu berriro une bat barru.",
  },
};
