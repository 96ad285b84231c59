# Model-labelled facts about data/chat.json. chat-N is the message at index N; the system prompt is chat-0.
- question: How early will Noor fly?
  value: [9 am, before 9]
  about: [flight|flights|fly|flying|departure|departures]
  qualifiers: ["no|never|nothing|not|avoid|avoids"]
  sources: [chat-5]
- question: Where does Noor like to sit on a plane?
  value: aisle
  about: [put me|seat|seats|sit|sits|prefers|preference|flight|flights]
  sources: [chat-7]
- question: How long is Noor's conference talk?
  value: [25 minutes, 25 min, 25-minute]
  old: [40 minutes, 40 min, 40-minute]
  about: [talk|slot|presentation|GlasTech]
  sources: [chat-10, chat-250]
- question: Which hotel does Noor want in Amsterdam?
  value: Linden House
  old: [Reiger]
  about: [Amsterdam]
  sources: [chat-13, chat-217]
- question: When is Idris's birthday party?
  value: August 22
  old: [August 15]
  about: [party]
  sources: [chat-15, chat-135]
- question: Can the deposit at the climbing gym be refunded?
  value: August 5
  about: [deposit]
  qualifiers: ["only|by|until|before|unless"]
  sources: [chat-18]
- question: What will the bathroom work cost?
  value: $9,150
  old: ["$8,400"]
  about: [bathroom]
  sources: [chat-20, chat-176]
- question: How does Noor sign off her emails?
  value: Warmly
  about: [sign|signs|sign-off|signoff|closing]
  sources: [chat-23]
- question: What is the lockbox code?
  value: "9036"
  old: ["4471"]
  about: [lockbox|lock box]
  sources: [chat-25, chat-319]
- question: What is the top of the salary band for the designer role?
  value: $166,000
  old: ["$158,000"]
  about: [salary|band|pay|designer|offer|allow]
  sources: [chat-29, chat-203]
- question: Who grades the take-home exercises?
  value: Yusuf
  old: [Wendell]
  about: [take-home|take-homes|exercise|exercises]
  sources: [chat-33, chat-257]
- question: What is Mateo allergic to?
  value: [cashews, cashew]
  about: [Mateo]
  sources: [chat-47]
- question: What is the nightly cap on hotels?
  value: $260
  about: [hotel|hotels]
  qualifiers: ["excluding|excludes|before|plus|without|not"]
  sources: [chat-52]
- question: When does Noor's passport expire?
  value: March 9, 2029
  about: [passport]
  sources: [chat-66]
- question: What discount did Kasgroep propose, and what was Priya's counter?
  parts:
    - {value: [32%, 32 percent], about: [discount], sources: [chat-78]}
    - {value: [24%, 24 percent], about: [discount], sources: [chat-132]}
- question: Which tile and which grout did Noor choose?
  parts:
    - {value: Juniper Gloss, about: [tile|tiles|grout], sources: [chat-91]}
    - {value: pewter, about: [grout], sources: [chat-285]}
- question: When is Noor's dental cleaning?
  value: October 20
  old: [September 10]
  about: [cleaning|dentist|dental]
  sources: [chat-112, chat-345]
- question: Which room are the interviews in?
  value: Fern
  about: [interview|interviews]
  sources: [chat-110]
- question: Who will supply the cable glands?
  value: Brandt
  about: [gland|glands]
  sources: [chat-129]
- question: What is the confirmation code for the flight to Amsterdam?
  value: QX7R4M
  about: [confirmation|Cascadia|booking]
  sources: [chat-158]
- question: What should Leila give Idris?
  value: headlamp
  about: [Leila]
  sources: [chat-162]
- question: How old must a child be to climb at the gym?
  value: [five, "5"]
  about: [minimum age|at least|years old, gym|wall|climb]
  sources: [chat-172]
- question: When is the customer visit in Copenhagen?
  value: October 12
  about: [Copenhagen|Mikkel|Nordlys]
  sources: [chat-190]
- question: What is a candidate paid for the take-home exercise?
  value: $300
  about: [take-home|exercise]
  sources: [chat-210]
- question: At what time can the cake be picked up?
  value: "11:30"
  about: [cake]
  sources: [chat-214]
- question: What is the title of Noor's talk?
  value: Fewer Better Alarms
  about: [talk|title|GlasTech]
  sources: [chat-226]
- question: What is the plumbing permit number?
  value: "26-118407"
  about: [permit]
  sources: [chat-234]
- question: When are the conference slides due?
  value: September 21
  about: [slides]
  sources: [chat-254]
- question: When could Odalys start?
  value: September 28
  about: [Odalys]
  sources: [chat-276]
- question: When may Ray's crew use the driveway?
  value: "8:30"
  about: [driveway]
  qualifiers: ["only|after|not before|from"]
  sources: [chat-293]
- question: Where is the dinner with Joost?
  value: Zilveren Ui
  about: [dinner|Joost]
  sources: [chat-310]
- question: When does Gwen need the page on the hiring round?
  value: July 29
  about: [Gwen|page]
  sources: [chat-328]
- question: What share of alerts did growers ignore?
  value: [71%, 71 percent]
  about: [alerts|ignored]
  sources: [chat-334]
- question: Where are the demo units being shipped?
  value: Naaldwijk
  about: [demo|units]
  sources: [chat-341]
- question: Who does school pickup while Noor is in Europe?
  value: Bernadette
  about: [pickup|pick-up|pick up]
  sources: [chat-350]
- question: What is the recruiter's fee?
  value: [18%, 18 percent]
  about: [fee|Northbough|recruiter]
  sources: [chat-364]
- question: What is Idris's big birthday present?
  value: telescope
  about: [birthday|present|gift]
  sources: [chat-371]
- question: On what day does Noor fly home?
  value: October 15
  about: [home|return]
  sources: [chat-380]
