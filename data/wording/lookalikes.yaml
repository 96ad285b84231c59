# Mail that sounds like a subscription and is not one. everyday.yaml explains the form.
- voice: business
  slots: {sender: "{shop}", subject: ["Your receipt from {shop}", "Payment received, order {order}"], answer: =money 16 130}
  cores:
    - "Item: {product}\nShipping: {small}\nTotal: {answer}\nPaid with: {card}\nBilling address: same as delivery"
    - "Thanks for stopping by. We charged a total of {answer} for the {product}, and you have {dozens} days to change your mind. You did not add the protection plan."
    - "Here is the receipt you asked for at the register. One {product}, less a {small} coupon, made a total of {answer}."
  question: "What was the total for the {product} from {shop}?"
  about: ["total|paid|cost"]
- voice: promo
  slots: {sender: [Streamberry Max, Gourmet Gazette, Fitfinch, Snoozewell, Brainbright, Cellar Circle], subject: ["Noor, <try|meet> {sender}", "Your first month for less", "An invitation to subscribe"], rate: "$<4|6|8|12|14>.99"}
  cores:
    - "Subscribe by {soon} and pay just {rate} a month for your first {few} months. The plan renews automatically and you can leave whenever you like. {hundreds} thousand people have already joined, so what are you waiting for?"
    - "You looked, but you didn't join. We understand. Would a membership at {rate} monthly change your mind? Use code {ref} at checkout."
    - "Three reasons to start a subscription today:\n\n1. No contract\n2. No ads\n3. Only {rate} a month, billed annually\n\nThis offer is for new customers only."
- voice: promo
  slots:
    sender: [The Eastside Bulletin, Slow Sunday Letter, Five Good Links, The Potting Shed, Product Margins]
    subject: ["Issue {hundreds}", "{sender}: <this week|the monthly edition|a short one>", "Your free <weekly|monthly> letter"]
    story:
      - "A reader asks whether coffee grounds really help the soil. A little, is the answer, but only once composted; spread fresh, they form a crust that sheds water like a raincoat."
      - "The footbridge on {street} has reopened {few} months late. It is wider, quieter underfoot, and already has a padlock on it from someone called Gary."
      - "I spent a week writing down every interruption and counted {hundreds}. Most were my own doing, which was not the finding I had hoped to publish."
      - "{person} has mended umbrellas from the same stall for {dozens} years and says that nearly all of them fail at the same rivet. The makers know. The rivet costs a cent."
      - "Why do old maps show islands that never existed? Partly fog, partly fraud, and partly because no mapmaker wanted to be the first to leave one out."
    second:
      - "In the kitchen, we have been making {dish} with half the effort and nobody has noticed. The trick is to start the onions before you have decided what to cook."
      - "The tool library now has {hundreds} things to lend, among them a cider press. The most borrowed is still a ladder, and the least returned is still the tape measure."
      - "Worth your time: an essay on why good teams write things down, and a rebuttal arguing that nobody reads them. Both are right, and the rebuttal is shorter."
      - "Volunteers counted {dozens} kinds of bird at the wetland last weekend, including one so far off course that people drove down from Seattle to look at it."
    essay:
      - "I have been thinking about queues. The post office near me replaced its single snaking line with a ticket machine, and although the wait is measurably shorter, everyone hates it. In a line you can see your progress and judge the people ahead of you. With a ticket you can only sit and watch a number that skips about for reasons nobody explains. We do not mind waiting, it turns out, nearly as much as we mind not knowing why."
      - "My grandmother kept her seeds in old film canisters, labeled in a code that died with her. This year I sowed the lot to find out what they were. Most did nothing. One came up as a bean with purple flowers that none of my books can name, and it is now climbing the drainpipe with what I can only call her personality. I have saved forty seeds and labeled them in full sentences."
    third:
      - "A correction: last time we gave the height of the water tower in meters and called them feet. Thank you to the {dozens} of you who wrote in, some more than once."
      - "And a recommendation. Walk a route you know well in the opposite direction. It is the cheapest travel there is, and you will see at least one house that you would swear is new."
      - "Next time, if the interview comes off: the person who decides when the traffic lights change."
  cores:
    - "{story}\n\n{second}\n\n{third}\n\nThis letter is free and always will be."
    - "{second}\n\n{story}\n\nThanks for being a free subscriber."
    - "{essay}\n\n{story}\n\n{second}\n\n{third}"
- voice: business
  slots: {sender: Tamarack County Library, subject: ["Your loan has been renewed", "Renewal notice"], book: [The Secret Life of Moss, Captain Pickle Goes North, A History of Glass, Bread for the Impatient, The Ninth Lighthouse], answer: =weekday 18 24}
  cores:
    - "Nobody is waiting for {book}, so we renewed it automatically and it is now due on {answer}. You have {few} renewals left."
    - "Title: {book}\nStatus: renewed\nDue back: {answer}\nFines: none"
  question: "When is {book} due back at the library?"
  about: [due]
- voice: business
  slots: {sender: [Friends of Heron Marsh, Eastside Food Pantry, Books for Bridges], subject: ["Thank you for your gift", "Your donation receipt"], answer: =dollars 20 150}
  cores:
    - "Your one-time gift of {answer} arrived safely and is already at work. Last year {hundreds} neighbors gave, and it showed. If you would ever like to give monthly, plans start at $5."
    - "Please keep this for your taxes. We received a single donation of {answer}, and no goods, services or membership were given in return."
  question: "How much did Noor give to {sender}?"
  about: ["gift|donation|gave|donated"]
- voice: business
  slots: {sender: [Marquee Rentals, Bijou Tickets], subject: ["Your receipt", "Enjoy the show"], film: [The Long Thaw, Otter Patrol, Seven Bridges, Dust and Honey], sum: "$<4|5|14|15>.99"}
  cores:
    - "You paid {sum} for {film}. This is a single purchase and will not renew."
    - "Title: {film}\nCharged: {sum}\nBilling: one time\nOrder: {order}\n\nFrequent viewers save with our monthly pass. Ask us about it."
- voice: promo
  slots: {sender: "{shop}", subject: ["<Members|Insiders> get first pick", "{dozens}% off, briefly", "Your points are piling up"]}
  cores:
    - "Your free rewards membership has earned {hundreds} points, which is about {small} to spend. May we suggest a {product}?"
    - "We ordered too many and our mistake is your bargain. Every {product} is {dozens}% off until {soon}, in the store and online."
    - "Plan ahead for birthdays: gift wrap is free this week, and so is shipping on orders over ${dozens}."
