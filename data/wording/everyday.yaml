# Mail from shops, offices and the school. people.yaml and lookalikes.yaml have the same form:
#   voice     the frame in common.yaml that surrounds the core
#   slots     this topic's recipes; a sender without an address gets one made from its name
#   cores     the heart of the message, used in turn
#   replies   Noor's answer, then the sender's
#   question  what {answer} answers, and `about`, the words that the judge wants near it
- voice: business
  slots: {sender: "{shop}", subject: ["Your {product} <has shipped|is on its way>", "Shipped: {product}"], answer: =weekday 3 8}
  cores:
    - "Your {product} left our warehouse <this morning|last night> and should reach you by {answer}. The tracking number is {ref}, though it can take a few hours to show any movement."
    - "Order: {order}\nItem: {product}\nCarrier: <Swiftlet|Cascade Parcel>\nEstimated delivery: {answer}\nSignature needed: no"
    - "Sorry for the wait. A pallet went to <Spokane|the wrong Portland> without us, but it has been found, and we now expect the {product} to arrive on {answer}."
  question: "When should the {product} from {shop} arrive?"
  about: ["{product}"]
- voice: business
  slots: {sender: [Swiftlet Lockers, Cascade Parcel, Boxhop], subject: ["Your parcel is <waiting|ready to collect>", "We missed you"], answer: =number 100000 999999}
  cores:
    - "Nobody was home, so your parcel from {shop} is in locker {dozens} on {street}. Enter the code {answer} on the keypad within {few} days, or it goes back to the sender."
    - "Location: {street} lockers\nDoor: {dozens}\nPickup code: {answer}\nHeld until: {soon}"
    - "The box was too big for your mail slot. Give code {answer} at our {street} counter and bring some ID."
  question: "What is the pickup code for the parcel that {sender} left at {street}?"
  about: [code]
- voice: business
  slots: {sender: "{shop}", subject: ["<Refund|Return> for your {product}"], answer: =money 18 140}
  cores:
    - "The {product} is back with us and has passed inspection. After {small} for return postage, your refund comes to {answer}. Banks usually take {few} days to show it."
    - "We are sorry the {product} arrived damaged. There is no need to send it back, and we have refunded {answer} to your {card}."
  question: "How much did {shop} refund for the {product}?"
  about: ["refund|refunded"]
- voice: business
  slots: {sender: [Rosewater Dental, Laurel Family Clinic, Clearview Eye Care, Bridgeside Physio], subject: ["Your <appointment|visit> with Dr. {surname}", "Appointment <confirmed|reminder>"], answer: =weekday 5 40, at: =time 8 16}
  cores:
    - "We have you down for an appointment with Dr. {surname} on {answer} at {at}. Please come ten minutes early with your insurance card. Missed visits are charged at ${dozens}."
    - "Patient: Noor Haddad\nProvider: Dr. {surname}\nAppointment: {answer}, {at}\nSuite: {hundreds}"
    - "Dr. {surname} has been called away on the day we first offered you, for which we apologize. The nearest free appointment was {answer}, so we have taken it for you; reply if {at} is impossible."
  question: "On what date is Noor's appointment with Dr. {surname} at {sender}?"
  about: ["appointment|visit"]
- voice: business
  slots: {sender: [Laurel Family Clinic, Little Oaks Pediatrics, Willamette Imaging], subject: ["Your statement", "Balance after insurance"], answer: =money 24 190}
  cores:
    - "Your insurer has finished with claim {ref} and paid ${hundreds}. That leaves you owing {answer}, which you can settle online or at the desk."
    - "Account: {order}\nPaid by insurance: ${hundreds}\nYou owe: {answer}\nPlease pay within 30 days."
  question: "How much does Noor owe {sender}?"
  about: ["owe|owing|owes|balance"]
- voice: business
  slots: {sender: [Juniper Pharmacy, Cornerstone Drug], subject: ["Ready for pickup", "Your prescription"], answer: =weekday 5 12}
  cores:
    - "Prescription {order} is filled, with a copay of {small}. We can hold it until {answer}. The counter closes for lunch between one and half past."
    - "The allergy medicine for Idris came in today. It is a different color from last time because the maker changed, but the dose is the same. We will hold it for you through {answer}."
  question: "Until when will {sender} hold the prescription?"
  about: ["hold|held|prescription"]
- voice: business
  slots: {sender: Riverbend Credit Union, subject: ["Account alert", "<Activity on|A notice about> your account"], sum: =money 120 2400}
  cores:
    - "A deposit of {sum} reached your checking account today. The first $225 is available now and the rest on {soon}."
    - "Someone signed in to online banking from a new <tablet|browser> near <Beaverton|Portland|Salem>. If that was you, carry on. If not, call {phone} at once."
    - "Your statement is ready.\n\nTransactions: {dozens}\nClosing balance: {sum}\nInterest earned: {small}"
    - "A replacement debit card is in the mail, in a plain envelope. Your PIN stays the same. Cut up the old card once the new one works."
- voice: business
  slots: {sender: Riverbend Credit Union, subject: ["Your dispute", "About the charge you reported"], answer: =code 10000 99999, sum: =money 20 180}
  cores:
    - "We are looking into the {sum} charge from {shop} that you did not recognize, and have credited it back in the meantime. Mention case {answer} whenever you contact us. Most are settled within {dozens} days."
    - "{shop} has {dozens} days to explain why you were charged twice. {person} is handling this as case {answer} and will write when there is news."
  question: "What is the case number of the dispute with {shop}?"
  about: ["case|dispute"]
- voice: business
  slots: {sender: [Stumptown Water Bureau, Cascade Light, Rose City Gas], subject: ["Work on your street", "Service interruption"], answer: =weekday 6 20, at: =time 8 10}
  cores:
    - "Crews are replacing equipment that has been under {street} for {dozens} years. Your supply will be off on {answer}, starting around {at}, for up to {few} hours. You do not need to be home."
    - "We need to swap your meter, which means turning the supply off briefly on {answer}. Please unlock the side gate and keep pets indoors. Our technician, {person}, will carry a photo badge."
  question: "On what day will {sender} turn off the supply?"
  about: [supply]
- voice: business
  slots: {sender: [Hollis Auto, Gasket & Sons, Eastside Motor Works], subject: ["Your car", "Estimate {ref}"], job: [front brakes, water pump, timing belt, wheel bearing, alternator], answer: =dollars 240 890}
  cores:
    - "We had the car up on the lift and found your noise. Replacing the {job} would be {answer} with labor. The tires have a good {dozens} hundred miles in them, and the wipers can wait."
    - "The oil change is done. While we were under there we noticed wear that should be seen to before any long drive, and our quote for the {job} is {answer}. No work starts until you say so."
  question: "What did {sender} quote for the {job}?"
  about: ["{job}"]
- voice: business
  slots: {sender: [Truepipe Plumbing, Brightwire Electric, Snug Heating], subject: ["Your service call", "Visit booked"], answer: "{person}", day: =weekday 2 10, at: =time 8 14, signature: "Dispatch desk\n{sender}"}
  cores:
    - "You are booked for {day}, any time from {at}. Your technician is {answer}, who will call when half an hour away. The ${dozens} call-out fee comes off the cost of any repair."
    - "The part has finally come in. We are sending our technician {answer} on {day} to fit it, and it would help if the basement stairs were clear."
  question: "Which technician is {sender} sending?"
  about: [technician]
- voice: business
  slots: {sender: [Osteria Pruno, Little Saffron, The Gilded Radish, Casa Almendra], subject: ["Your table", "Reservation confirmed"], answer: =time 17 20, day: =weekend 3 20}
  cores:
    - "We look forward to seeing you on {day}. Your table for {few} is at {answer}, and we can hold it for fifteen minutes. The kitchen knows about the walnut allergy."
    - "Name: Haddad\nGuests: {few}\nDate: {day}\nTable time: {answer}\nSeating: <patio|window|counter>"
  question: "What time is the table at {sender}?"
  about: ["table|reservation"]
- voice: business
  slots: {sender: [Spoke & Sprocket, Heelwright Cobblers, Truline Framing], subject: ["Ready when you are", "Ticket {ref}"], answer: =money 28 120}
  cores:
    - "Your repair is finished and came out better than we feared. There is {answer} to pay at pickup, your $15 deposit having been taken off."
    - "All done. It took {few} days longer than promised, so we knocked a little off and you have {answer} left to pay. We are closed Mondays."
  question: "How much is left to pay at {sender}?"
  about: [pay]
- voice: business
  slots: {sender: [Eastbank Swim School, Tumbletown Gymnastics, Clay Cubs Studio], subject: ["Idris's <class|next session>"], answer: [Otters, Herons, Comets, Badgers, Dragonflies, Puffins]}
  cores:
    - "Idris has made real progress, and {person} thinks he is ready for more. After {soon} he will be in the {answer} group, which has {few} other children and meets at the same hour."
    - "We have had to merge two classes. Nothing changes for you except the name on the door, so look for the {answer} group when you drop Idris off."
  question: "Which group is Idris moving to at {sender}?"
  about: [group]
- voice: business
  slots: {sender: [Portland Parking Office, Curbside Collection, County Elections Office], subject: ["Notice to residents", "A change to our service"]}
  cores:
    - "Our front counter is moving to {hundreds} {street} while the old building is strengthened against earthquakes. Forms already sent in need not be sent again."
    - "We are holding an open meeting on {soon} about how we reach residents. Child care and interpreters are provided if you ask {few} days ahead."
    - "Our online portal will be down overnight on {soon}. Any deadline that falls on that day is extended by one working day."
- voice: school
  slots: {subject: ["Field trip to the {place}", "{Place} trip"], place: [science museum, fish hatchery, pumping station, children's theater, arboretum], answer: =weekday 4 12}
  cores:
    - "The class is going to the {place} later this term. We ask for {small} toward the bus, though no child will be left behind over it. Signed permission slips must be back by {answer}. Pack a lunch that needs no fridge."
    - "So far only {few} permission slips have come back, and the office needs the rest by {answer}. Try the very bottom of the backpack. We could also use two more adults for the {place}."
  question: "When are permission slips for the {place} trip due?"
  about: ["slip|slips"]
- voice: school
  slots: {subject: ["<Early dismissal|Short day> coming up", "Schedule change"], answer: =time 11 13, day: =weekday 4 12, reason: [teacher training, boiler repairs, report writing]}
  cores:
    - "Because of {reason} on {day}, dismissal will be at {answer}. Buses will run early to match, and aftercare has {dozens} places."
    - "A reminder that {day} is set aside for {reason}. Lunch will be served as a sack meal, with dismissal following at {answer}."
  question: "What time is dismissal on the day of {reason}?"
  about: [dismissal]
- voice: school
  slots: {subject: ["The class {show}", "News from Room 12"], show: [play, puppet show, assembly], answer: [lighthouse keeper, narrator, second badger, north wind, mayor, talking turnip]}
  cores:
    - "Parts for the {show} were drawn from a hat, to general outrage. Idris is the {answer} and has {few} lines. Costumes should come from things you already own."
    - "Rehearsals for the {show} are under way. {child} will work the curtain, and Idris has agreed after some negotiation to be the {answer}."
  question: "What part does Idris have in the class {show}?"
  about: [Idris]
- voice: school
  slots: {subject: ["This week at Alder Grove", "Notes from the office"]}
  cores:
    - "Our readers have logged {hundreds} books so far, and the principal has promised to <dye her hair green|spend a day on the roof> if they reach a thousand. In math, the second grade has moved on to telling time, so do let them read the kitchen clock, however long it takes.\n\nThe garden club thanks everyone who turned up with a shovel. The new beds are in, and the worms have been individually named.\n\nPicture retakes are on {soon}. Bring back the first packet if you want to swap it."
    - "The cafeteria is trying out {dish}, with a vote to follow. Lunch accounts below {small} will get a note home."
    - "We practiced our earthquake drill today, and everyone was on the field in {few} minutes. Some children may have questions tonight. Our counselor, {person}, suggests answering simply and then showing them where the flashlight lives."
