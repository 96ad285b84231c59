# Model-labelled facts about the fare thread (flights to the September trade show in Boston)
- question: Which booth does Larkfield have at the Boston show this year?
  value: "614"
  about: [booth]
  sources: [fare-2]
- question: What is the travel budget for the Boston show?
  value: $11,200
  old: ["$9,500"]
  about: [budget]
  sources: [fare-6, fare-39]
- question: What would Tern charge to fly the overweight demo rack, and who is carrying it instead?
  parts:
    - {value: $150, about: [overweight|rack], sources: [fare-12]}
    - {value: Bramble, about: [rack], sources: [fare-33]}
- question: Where does the aunt live with whom Dev is staying?
  value: Quincy
  about: [aunt]
  sources: [fare-15]
- question: Which hotel has the team booked in Boston?
  value: Tidewater
  about: [hotel|rooms|staying]
  sources: [fare-17]
- question: On what day is Noor's talk at the Boston show?
  value: September 16
  old: [September 15]
  about: [talk|presentation]
  sources: [fare-18, fare-45]
- question: What is Noor's flight number to Boston?
  value: [TN 236, TN236]
  about: [flight|flies|flying|Tern, Boston]
  sources: [fare-20]
- question: What does a change cost on Noor's Boston fare, and on what condition?
  value: $125
  about: [change|changes|changing, Boston]
  qualifiers: [7 days|seven days|a week|one week]
  sources: [fare-25]
- question: Which fare is Noor on for Boston, and which are Ilse and Dev on?
  parts:
    - {value: Classic, about: [fare|Noor], sources: [fare-25]}
    - {value: Saver, about: [Dev|Ilse], sources: [fare-28]}
- question: Which purchase order covers the Boston tickets?
  value: [PO-7718, PO 7718]
  about: [purchase order|tickets|Boston]
  sources: [fare-29]
- question: What is Noor's confirmation code for the Boston flight?
  value: HB4WZT
  about: [confirmation|booking code|reference, Noor]
  sources: [fare-30]
- question: When is the demo rack picked up for Boston?
  value: September 4
  about: [pickup|pick up|picked up|collected]
  sources: [fare-33]
- question: Where is the dinner with the Dutch distributor?
  value: Copper Quahog
  about: [dinner]
  sources: [fare-40]
- question: Until when, and how, can the Boston hotel rooms be canceled for free?
  value: August 28
  about: [cancel|canceled|cancelled|cancellation]
  qualifiers: [in writing|written]
  sources: [fare-46]
- question: What is the code for exhibitor badges at the Boston show?
  value: GROW26LF
  about: [badge|badges]
  sources: [fare-48]
