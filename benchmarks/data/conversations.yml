# For benchmarks/conversations.py. All of it is model-written. Texts are separated by " | ".
# In `messages`, `neutral` and `mentions`, the first, third, ... text of each line is for development; the rest are held out.
examples:
  greet:
    en: hi | hello | hey there | good morning | hello there | good evening | hola | hi, how are you
    es: hola | buenos días | hola, ¿qué tal? | buenas tardes
    pt: olá | bom dia | oi, tudo bem? | boa tarde
    de: hallo | guten Morgen | hallo, wie geht's? | guten Tag
    fr: bonjour | salut | bonjour, ça va ? | bonsoir
    it: ciao | buongiorno | ciao, come va? | buonasera
  goodbye:
    en: bye | goodbye | see you later | that's all for today | have a nice day | I have to go
    es: adiós | hasta luego | eso es todo por hoy | me tengo que ir
    pt: tchau | até logo | é tudo por hoje | tenho que ir
    de: tschüss | bis später | das ist alles für heute | ich muss los
    fr: au revoir | à plus tard | c'est tout pour aujourd'hui | je dois partir
    it: arrivederci | a dopo | è tutto per oggi | devo andare
  thank:
    en: thanks | thank you | thank you very much | great, thanks for your help | cheers
    es: gracias | muchas gracias | genial, gracias por tu ayuda
    pt: obrigado | muito obrigada | ótimo, obrigado pela ajuda
    de: danke | vielen Dank | super, danke für deine Hilfe
    fr: merci | merci beaucoup | super, merci pour votre aide
    it: grazie | grazie mille | ottimo, grazie per l'aiuto
  affirm:
    en: yes | yes please | sure | that is correct | of course | ok | go ahead
    es: sí | sí, por favor | claro | es correcto
    pt: sim | sim, por favor | claro | está correto
    de: ja | ja, bitte | klar | das ist richtig
    fr: oui | oui, s'il vous plaît | bien sûr | c'est correct
    it: sì | sì, per favore | certo | è corretto
  deny:
    en: no | no thanks | I don't want that | cancel it | never mind | that's wrong
    es: no | no quiero eso | cancélalo | eso está mal
    pt: não | não quero isso | cancele | isso está errado
    de: nein | das will ich nicht | abbrechen | das ist falsch
    fr: non | je ne veux pas ça | annulez | c'est faux
    it: no | non lo voglio | annulla | è sbagliato
  check_balance:
    en: what's my balance | how much money do I have | show me my account balance | how much is in my [savings](account) account | check my balance please | what do I owe on my credit card | can you tell me my bank balance | balance of my [checking](account) account
    es: cuál es mi saldo | cuánto dinero tengo | muéstrame el saldo de mi cuenta | cuánto hay en mi cuenta de [ahorro](account) | qué debo en mi tarjeta de crédito
    pt: qual é o meu saldo | quanto dinheiro eu tenho | mostre o saldo da minha conta | quanto há na minha conta [poupança](account) | quanto devo no meu cartão de crédito
    de: wie ist mein Kontostand | wie viel Geld habe ich | zeig mir den Stand meines Kontos | wie viel ist auf meinem [Sparkonto](account) | was schulde ich auf meiner Kreditkarte
    fr: quel est mon solde | combien d'argent ai-je | montrez-moi le solde de mon compte | combien y a-t-il sur mon compte [épargne](account) | combien dois-je sur ma carte de crédit
    it: qual è il mio saldo | quanti soldi ho | mostrami il saldo del mio conto | quanto c'è sul mio conto di [risparmio](account) | quanto devo sulla mia carta di credito
  transfer:
    en: I want to transfer money | send $50 to [Emma](person) | can I make a transfer | pay [Kyle Gardner](person) 20 dollars | I need to send money to a friend | transfer 100 to [Lisa Macintyre](person) | I would like to pay someone | wire some money to my mother
    es: quiero transferir dinero | envía 50 € a [Emma](person) | ¿puedo hacer una transferencia? | paga 20 euros a [Kyle Gardner](person) | necesito enviar dinero a un amigo | me gustaría pagar a alguien
    pt: quero transferir dinheiro | envie 50 € para a [Emma](person) | posso fazer uma transferência? | pague 20 euros ao [Kyle Gardner](person) | preciso enviar dinheiro para um amigo | gostaria de pagar a alguém
    de: ich möchte Geld überweisen | schick 50 € an [Emma](person) | kann ich eine Überweisung machen? | zahle [Kyle Gardner](person) 20 Euro | ich muss einem Freund Geld senden | ich würde gern jemanden bezahlen
    fr: je veux transférer de l'argent | envoie 50 € à [Emma](person) | puis-je faire un virement ? | paie 20 euros à [Kyle Gardner](person) | j'ai besoin d'envoyer de l'argent à un ami | je voudrais payer quelqu'un
    it: voglio trasferire denaro | invia 50 € a [Emma](person) | posso fare un bonifico? | paga 20 euro a [Kyle Gardner](person) | ho bisogno di mandare soldi a un amico | vorrei pagare qualcuno
  pay_card:
    en: I want to pay my credit card | pay off my card | can I pay the bill tomorrow | make the minimum payment | schedule a card payment for Friday | when is my bill due
    es: quiero pagar mi tarjeta de crédito | ¿puedo pagar la factura mañana? | haz el pago mínimo | cuándo vence mi factura
    pt: quero pagar o meu cartão de crédito | posso pagar a fatura amanhã? | faça o pagamento mínimo | quando vence a minha fatura
    de: ich will meine Kreditkarte bezahlen | kann ich die Rechnung morgen zahlen? | zahle den Mindestbetrag | wann ist meine Rechnung fällig
    fr: je veux payer ma carte de crédit | est-ce que je peux payer la facture demain ? | fais le paiement minimum | quand ma facture est-elle due
    it: voglio pagare la mia carta di credito | posso pagare la bolletta domani? | fai il pagamento minimo | quando scade la mia bolletta
  lost_card:
    en: I lost my card | block my card | my card doesn't work | I can't find my wallet | I need a new card | someone has used my card
    es: he perdido mi tarjeta | bloquea mi tarjeta | mi tarjeta no funciona | necesito una tarjeta nueva
    pt: perdi o meu cartão | bloqueie o meu cartão | o meu cartão não funciona | preciso de um cartão novo
    de: ich habe meine Karte verloren | sperre meine Karte | meine Karte funktioniert nicht | ich brauche eine neue Karte
    fr: j'ai perdu ma carte | bloquez ma carte | ma carte ne marche pas | il me faut une nouvelle carte
    it: ho perso la mia carta | blocca la mia carta | la mia carta non funziona | mi serve una nuova carta
  search_transactions:
    en: how much did I spend at [Starbucks](vendor) | show my last transactions | what did I buy at [Target](vendor) last week | search my payments | how much have I spent this month | list my purchases from [Amazon](vendor)
    es: cuánto gasté en [Starbucks](vendor) | muestra mis últimos movimientos | qué compré en [Target](vendor) la semana pasada | cuánto he gastado este mes
    pt: quanto gastei no [Starbucks](vendor) | mostre as minhas últimas transações | o que comprei na [Target](vendor) na semana passada | quanto gastei este mês
    de: wie viel habe ich bei [Starbucks](vendor) ausgegeben | zeige meine letzten Umsätze | was habe ich letzte Woche bei [Target](vendor) gekauft | wie viel habe ich diesen Monat ausgegeben
    fr: combien ai-je dépensé chez [Starbucks](vendor) | affiche mes dernières opérations | qu'ai-je acheté chez [Target](vendor) la semaine dernière | combien ai-je dépensé ce mois-ci
    it: quanto ho speso da [Starbucks](vendor) | mostra i miei ultimi movimenti | cosa ho comprato da [Target](vendor) la settimana scorsa | quanto ho speso questo mese
  help:
    en: help | what can you do | can you help me | I don't understand | how does this work | I have a question
    es: ayuda | qué puedes hacer | ¿me puedes ayudar? | no entiendo | cómo funciona esto
    pt: ajuda | o que você pode fazer | pode me ajudar? | não entendo | como isso funciona
    de: Hilfe | was kannst du | kannst du mir helfen? | ich verstehe nicht | wie funktioniert das
    fr: aide | que peux-tu faire | pouvez-vous m'aider ? | je ne comprends pas | comment ça marche
    it: aiuto | cosa puoi fare | mi puoi aiutare? | non capisco | come funziona
  human:
    en: I want to talk to a person | get me an agent | can I speak with someone | are you a bot | customer service
    es: quiero hablar con una persona | pásame con un agente | ¿eres un robot?
    pt: quero falar com uma pessoa | me passe para um atendente | você é um robô?
    de: ich möchte mit einem Menschen sprechen | verbinde mich mit einem Mitarbeiter | bist du ein Bot?
    fr: je veux parler à une personne | passez-moi un conseiller | es-tu un robot ?
    it: voglio parlare con una persona | passami un operatore | sei un robot?
  inform:
    en: "[Evan Oslo](person) | to [Percy](person) | $100 | 500 | [savings](account) | at [Amazon](vendor) | [Starbucks](vendor) | tomorrow | it's for [Katy Parrow](person) | last month"
    es: a [Percy](person) | 100 € | mañana | es para [Katy Parrow](person) | el mes pasado
    pt: para o [Percy](person) | 100 € | amanhã | é para a [Katy Parrow](person) | no mês passado
    de: an [Percy](person) | 100 € | morgen | es ist für [Katy Parrow](person) | letzten Monat
    fr: à [Percy](person) | 100 € | demain | c'est pour [Katy Parrow](person) | le mois dernier
    it: a [Percy](person) | 100 € | domani | è per [Katy Parrow](person) | il mese scorso

# Each is tried as a first message, and as a switch from every other language.
messages:
  en: hello | hey | good afternoon | hi there | thanks a lot | many thanks | my card was stolen | someone stole my purse | make a payment | send money | Check balance | Recent transactions | i need help | whats my limit | how do i change my pin | where is the nearest atm | forgot my password | cant log in | talk to a human | call me back | I was charged twice | Is there a fee? | open an account | close my account | cancel that | start over | how much is left | did my salary arrive | freeze my card | card declined | pay my bill | I'd like a loan | what are your opening hours | are you there? | sorry, what? | wait a moment | transfer 30 to John Baker | send 15 euros to maria | the app keeps crashing | i moved house | Show me last month | need a statement | can i raise my limit | why was it rejected | yes, do it | no, not that one | see you | good night | WHERE IS MY MONEY | please hurry
  es: hola | buenas | buenas noches | hola buenas | mil gracias | te lo agradezco | me han robado la tarjeta | me robaron la cartera | hacer un pago | mandar dinero | Consultar mi saldo | Últimos movimientos | necesito ayuda | cual es mi limite | como cambio el pin | donde hay un cajero | olvidé mi contraseña | no puedo entrar | hablar con alguien | llamadme luego | Me han cobrado dos veces | ¿Hay comisión? | abrir una cuenta | cerrar mi cuenta | cancela eso | empezar de nuevo | cuanto me queda | ha llegado mi nomina | congelar la tarjeta | tarjeta rechazada | pagar el recibo | Quisiera un préstamo | que horario teneis | sigues ahi? | perdona, ¿qué? | espera un momento | transfiere 30 a John Baker | manda 15 euros a maria | la app se cierra sola | me he mudado | Enséñame el mes pasado | necesito un extracto | puedo subir el limite | por que lo han rechazado | sí, hazlo | no, esa no | nos vemos | hasta mañana | DONDE ESTA MI DINERO | date prisa por favor
  pt: olá | oi | boa noite | ola bom dia | valeu | agradeço muito | roubaram meu cartão | levaram minha carteira | fazer um pagamento | mandar dinheiro | Consultar meu saldo | Últimas transações | preciso de ajuda | qual o meu limite | como mudo a senha | onde tem um caixa eletronico | esqueci minha senha | nao consigo entrar | falar com alguém | me liguem depois | Fui cobrado duas vezes | Tem taxa? | abrir uma conta | fechar minha conta | cancela isso | começar de novo | quanto sobrou | meu salario ja caiu | congelar o cartao | cartão recusado | pagar o boleto | Queria um empréstimo | qual o horario de voces | ainda ta ai? | desculpa, o quê? | espera um pouco | transfere 30 pro John Baker | manda 15 euros pra maria | o app fecha sozinho | mudei de casa | Mostra o mês passado | preciso de um extrato | posso aumentar o limite | por que foi recusado | sim, pode fazer | não, esse não | até mais | até amanhã | CADE MEU DINHEIRO | anda logo por favor
  de: hallo | moin | guten Abend | grüß Gott | dankeschön | besten Dank | meine Karte wurde gestohlen | Geldbeutel geklaut | Überweisung tätigen | Geld senden | Kontostand abfragen | Letzte Umsätze | ich brauche hilfe | wie hoch ist mein limit | wie ändere ich die pin | wo ist der nächste geldautomat | Passwort vergessen | komme nicht rein | mit jemandem reden | ruft mich zurück | Mir wurde doppelt abgebucht | Kostet das was? | Konto eröffnen | mein konto schließen | brich das ab | nochmal von vorn | wieviel ist noch übrig | ist mein gehalt da | Karte sperren | karte abgelehnt | rechnung bezahlen | Ich hätte gern einen Kredit | wann habt ihr geöffnet | bist du noch da? | wie bitte? | einen moment | überweise 30 an John Baker | schick 15 euro an maria | die app stürzt ab | ich bin umgezogen | Zeig mir letzten Monat | brauche einen kontoauszug | kann ich mein limit erhöhen | warum wurde das abgelehnt | ja, mach das | nein, die nicht | bis bald | gute Nacht | WO IST MEIN GELD | bitte beeil dich
  fr: bonjour | coucou | bonne soirée | salut toi | merci bien | je vous remercie | on m'a volé ma carte | portefeuille volé | faire un paiement | envoyer de l'argent | Consulter mon solde | Dernières opérations | j'ai besoin d'aide | c'est quoi mon plafond | comment changer mon code | ou est le distributeur | mot de passe oublié | impossible de me connecter | parler à quelqu'un | rappelez-moi | J'ai été débité deux fois | Il y a des frais ? | ouvrir un compte | fermer mon compte | annule ça | on recommence | il me reste combien | mon salaire est arrive | bloquer la carte | carte refusée | payer ma facture | Je voudrais un prêt | quels sont vos horaires | t'es là ? | pardon, quoi ? | attends un peu | vire 30 à John Baker | envoie 15 euros a maria | l'appli plante | j'ai déménagé | Montre le mois dernier | il me faut un relevé | je peux augmenter mon plafond | pourquoi c'est refusé | oui, vas-y | non, pas celle-là | à bientôt | bonne nuit | OU EST MON ARGENT | vite s'il vous plait
  it: ciao | salve | buon pomeriggio | ciao a tutti | tante grazie | ti ringrazio | mi hanno rubato la carta | portafoglio rubato | fare un pagamento | mandare soldi | Controllare il saldo | Ultimi movimenti | ho bisogno di aiuto | qual e il mio limite | come cambio il pin | dove trovo un bancomat | ho dimenticato la password | non riesco ad entrare | parlare con qualcuno | richiamatemi | Mi avete addebitato due volte | Ci sono commissioni? | aprire un conto | chiudere il conto | annulla tutto | ricominciamo | quanto mi resta | e arrivato lo stipendio | bloccare la carta | carta rifiutata | pagare la bolletta | Vorrei un prestito | che orari fate | ci sei ancora? | scusa, cosa? | aspetta un attimo | trasferisci 30 a John Baker | manda 15 euro a maria | l'app si chiude da sola | ho cambiato casa | Fammi vedere il mese scorso | mi serve un estratto conto | posso alzare il limite | perche e stato rifiutato | sì, fallo | no, quella no | a presto | buonanotte | DOVE SONO I MIEI SOLDI | sbrigati per favore

# Each is tried as written, in lower case and in capitals, in a conversation in every language.
neutral:
  people: John Smith | Sarah Connor | Will Young | Grace Hill | Mark Price | Bill Banks | Hope Walker | Rose Day | Michael O'Brien | Mary-Jane Watson | Tom | Jennifer | Dr. Helen Wright | Mr Brown | Chris Page | April May | Peter van der Berg | Jan de Vries | José García | Carmen Ruiz Díaz | María de los Ángeles Pérez | Juan de la Cruz | Dolores Blanco | Pilar del Río | Paco | Consuelo | Francisco Javier Moreno Gil | Ana Belén Casas | João da Silva | Maria das Dores | Conceição Gonçalves | Luís dos Santos Pereira | Thiago Nascimento | Graça Leite | Jürgen Müller | Ursula von der Heide | Hans Klein | Sabine Groß | Wolfgang Schäfer | Karl-Heinz Freund | Frau Zimmermann | Herr Neumann | François Lefèvre | Jean-Pierre Petit | Amélie de la Tour | Claire Bonnet | Benoît | Mme Leblanc | Giuseppe Di Stefano | Chiara Della Valle | Gianluca Buongiovanni | Alessia Conti | Salvatore | Francesca De Luca | Mohammed Al Farsi | Fatima bint Ali | Nguyen Van An | Li Wei | Priya Sharma | Rajesh Kumar | Oluwaseun Adeyemi | Kwame Mensah | Yuki Tanaka | Kim Min Jun | Olga Ivanova | Krzysztof Wiśniewski | Ayşe Yılmaz | Ane Etxeberria Agirre | Sven Lindqvist | Siobhán Ní Bhriain | Иван Петров | 王伟
  brands: Walmart | Netflix | Burger King | Best Buy | The Home Depot | Bank of America | Whole Foods Market | American Express | Marks and Spencer | Pizza Hut | Just Eat | Under Armour | British Airways | Western Union | Apple Store | Google Pay | Five Guys | The Body Shop | El Corte Inglés | Mercadona | Casa del Libro | Banco Santander | Caja Rural | Correos | Pão de Açúcar | Pingo Doce | Banco do Brasil | Magazine Luiza | Deutsche Bahn | Media Markt | Sparkasse Köln | Stadtwerke München | Deutsche Bank | Rossmann | Crédit Agricole | La Poste | Galeries Lafayette | Maisons du Monde | Société Générale | Carrefour | Poste Italiane | Banca Intesa | Dolce & Gabbana | Monte dei Paschi | Esselunga | Trenitalia | IKEA | H&M | Visa Gold | Mastercard | iPhone 15 Pro | PlayStation Plus
  addresses: 221B Baker Street | 10 Downing Street, London | 742 Evergreen Terrace | 5 Park Lane, Flat 2 | 1600 North Main Avenue | 14 Old Church Road | New York | Salt Lake City | Newcastle upon Tyne | Isle of Wight | Calle Mayor 5 | Avenida de la Constitución 12, 3º B | Paseo de Gracia 43, Barcelona | Plaza del Sol 1 | Jerez de la Frontera | Buenos Aires | Rua das Flores 27 | Avenida Paulista 900, São Paulo | Praça do Comércio 3 | Rio de Janeiro | Hauptstraße 17 | Unter den Linden 6, Berlin | Am Alten Markt 2 | Frankfurt am Main | 12 Rue de la Paix | 8 Avenue des Champs-Élysées, Paris | Place du Marché 4 | Aix-en-Provence | Via Roma 10 | Piazza della Repubblica 7, Firenze | Corso Vittorio Emanuele 22 | Reggio di Calabria
  others: 50 | 1200 | $20 | 35,50 € | 100 EUR | 75 USD | 20 euros | 10 euro | 2k | 1.5M | 18:30 | 9 am | 12/03/2025 | 2025-03-12 | +34 600 123 456 | (555) 010-2233 | ES91 2100 0418 4502 0005 1332 | DE89 3704 0044 0532 0130 00 | AB-12345 | SW1A 1AA | john.smith@example.com | maria_lopez@example.org | www.example.com | example.org/pay | OK | Okay | ok! | Ok 👍 | 👍 | ... | ? | Hmm | /affirm | /inform{"person":"the man next door"} | /transfer | /deny | PIN | IBAN

# In the example bot, from Spanish and Basque: the language asked for, or `none`.
mentions:
  eu: háblame en euskera por favor | puedes escribir en euskera? | quiero seguir en euskera | mejor en euskera | en euskera | cambia a euskera | prefiero euskera al castellano | en castellano no, en euskera | pasa del castellano al euskera | euskera mejor que castellano | euskaraz hitz egin nahi dut | erantzun euskaraz mesedez | gaztelaniaz ez, euskaraz | euskara nahiago dut gaztelania baino | no te entiendo, dímelo en euskera | ¿por qué no me hablas en euskera? | can you speak euskera please | ¿te importaría contestar en euskera?
  es: háblame en castellano | en español por favor | gaztelaniaz hitz egin mesedez | gaztelaniaz jarraitu nahi dut | prefiero castellano al euskera | en euskera no, en castellano | cambia de euskera a castellano | castellano en vez de euskera | no sé euskera, háblame en castellano | mejor español que euskera | euskaraz ez, gaztelaniaz | gaztelania nahiago dut euskara baino | ez dut ulertzen, gaztelaniaz mesedez | ponlo en español
  none: las clases de yoga son en euskera? | ¿el monitor habla euskera? | hay cursos de natación en euskera? | ¿tenéis el folleto en euskera? | mi hijo solo habla euskera | estoy aprendiendo euskera | yoga klaseak gaztelaniaz dira? | begiraleak gaztelaniaz badaki? | ¿la web está en euskera? | soy profesora de euskera | ikastaroa gaztelaniaz ematen da? | quiero apuntarme a pilates en euskera | deja de hablar en euskera | no me hables en euskera | no entiendo el euskera | no quiero euskera | basta de euskera | para de escribir en euskera | ¿por qué me hablas en euskera? | no sé euskera | ez hitz egin gaztelaniaz | utzi gaztelaniaz idazteari | ez dut gaztelania ulertzen | ez dut gaztelaniarik nahi | quita el euskera | nada de euskera por favor
