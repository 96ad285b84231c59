# Model-labelled facts about the trip agent's afternoon. chat-N is the message at index N; the system prompt is chat-0.
- question: How early will Noor fly?
  value: [9 am, before 9]
  about: [flight|flights|fly|flying|departure|departures]
  qualifiers: ["no|not|never|nothing|avoid|avoids|only"]
  sources: [chat-1]
- question: What does Noor want in her room?
  value: desk
  about: [room|hotel|trip|prefer|want]
  sources: [chat-1]
- question: What may the whole trip cost?
  value: $7,500
  about: [trip|budget|Europe]
  sources: [chat-5]
- question: Which cost code does the trip go under?
  value: MKT-318
  about: [code|trip|budget|Europe]
  sources: [chat-7]
- question: What is the nightly cap on hotels?
  value: $260
  about: [hotel|hotels]
  qualifiers: ["excluding|excludes|before|plus|without|not"]
  sources: [chat-11]
- question: What is the confirmation code for the flight to Amsterdam?
  value: QX7R4M
  about: [Cascadia|Amsterdam]
  sources: [chat-21]
- question: Which hotel is booked in Amsterdam?
  value: Linden House
  old: [Reiger]
  sources: [chat-27, chat-29]
- question: How long is Noor's talk?
  value: [25 minutes, 25 min, 25-minute]
  about: [talk|GlasTech]
  old: [40 minutes, 40 min, 40-minute]
  sources: [chat-35, chat-37]
- question: When are the slides due?
  value: September 21
  about: [slides]
  sources: [chat-37]
- question: Where is the dinner with Joost?
  value: Zilveren Ui
  about: [dinner]
  sources: [chat-45]
- question: Where are the demo units being shipped?
  value: Naaldwijk
  about: [demo|units]
  sources: [chat-56]
- question: What is the booking reference for the train?
  value: 7HKD2P
  about: [rail|train]
  sources: [chat-66]
- question: What is the door code at the Berlin hotel?
  value: "5820"
  about: [door]
  sources: [chat-80]
- question: On what day is the tour of the cucumber house?
  value: October 9
  about: [tour|visit]
  sources: [chat-86]
- question: What did Dev promise that Noor would bring to Berlin?
  value: filter caps
  about: [replacement|promised|bring|carry]
  sources: [chat-92]
- question: What is the Spreegrün renewal worth?
  value: "$48,000"
  about: [renewal]
  sources: [chat-94]
- question: Who does school pickup while Noor is away?
  value: Bernadette
  about: [pickup|pick-up|pick up]
  sources: [chat-107]
- question: What is the reference for the flight to Copenhagen?
  value: LM52WT
  about: [Baltwing|Copenhagen]
  sources: [chat-111]
- question: What is the insurance policy number?
  value: HM-40917
  about: [insurance|policy]
  sources: [chat-125]
- question: Until when is the Copenhagen hotel refundable?
  value: September 27
  about: [refundable|refund|cancel]
  qualifiers: ["only|until|by|before"]
  sources: [chat-131]
- question: At what time does Mikkel come with the van?
  value: "8:15"
  about: [van|pick|Mikkel]
  sources: [chat-141]
- question: Does Noor have a hotel in Lisbon?
  value: [no hotel, without a hotel]
  about: [Lisbon]
  sources: [chat-154]
- question: At what time is the meeting in Lisbon?
  value: 5 pm
  about: [meeting|Estufas|Beatriz]
  sources: [chat-158]
- question: Where does the flight home connect?
  value: Newark
  about: [home|connection|connects|Portland|return]
  sources: [chat-168]
