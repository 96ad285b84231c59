# Model-labelled facts about the booking thread (Noor's April trip to Denver)
- question: Which cost center pays for the Denver trip?
  value: [PRD-310, PRD 310]
  about: [cost center|cost centre|bill|billed]
  sources: [booking-2]
- question: What is Noor's flight number to Denver?
  value: [JN 482, JN482]
  about: [flight|flies|flying|Juniper, Denver]
  sources: [booking-3]
- question: What time does the Denver flight leave Portland?
  value: "9:35 am"
  about: [leaving|leaves|leave|departs|departing|departure, Denver]
  sources: [booking-3]
- question: What is the confirmation code for the Denver flight?
  value: QX7RLM
  about: [confirmation|booking code|reference]
  sources: [booking-3]
- question: Which hotel is Noor staying at in Denver?
  value: Alder House
  about: [hotel|booked|nights|staying|stay]
  sources: [booking-7]
- question: What is the code for the gate at Walt's greenhouse?
  value: "7731"
  about: [gate]
  sources: [booking-9]
- question: Which company is the Denver rental car from?
  value: Ridgeway
  about: [SUV|car]
  sources: [booking-10]
- question: What is the change fee on the Denver flight?
  value: $200
  about: [change fee|fee to change|to change|changes|changing, Denver]
  sources: [booking-14]
- question: Who is the head grower that Noor will meet on Thursday?
  value: [Marisol Quintero, Marisol]
  about: [grower]
  sources: [booking-17]
- question: When are the expenses for the Denver trip due?
  value: April 24
  about: [expenses|expense]
  sources: [booking-20]
- question: What are Noor's flight and hotel in Denver, and what does it cost to change the flight?
  parts:
    - {value: [JN 482, JN482], about: [flight|flies|flying|Juniper, Denver], sources: [booking-3]}
    - {value: Alder House, about: [hotel|booked|nights|staying|stay], sources: [booking-7]}
    - {value: $200, about: [change fee|fee to change|to change|changes|changing, Denver], sources: [booking-14]}
