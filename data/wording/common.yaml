# Wording shared by all generated mail. ctxkit/sources/generator/wording.py explains the template syntax.
owner: Noor Haddad <noor@larkfield.example>
quote: "\n\nOn {day}, {sender} wrote:\n{text}"
dated_question: "{question} (Go by the mail of {day}.)"
styles:
  casual: ["{mon} {day}", "{month} {day}", "{month} {nth}", "{weekday} {month} {day}", "{weekday} {nth} {month}"]
  formal: ["{mon} {day}", "{month} {day}", "{month} {day}, {year}", "{mon} {day}, {year}", "{day} {month}", "{day} {mon} {year}", "{month} {nth}", "{iso}", "{weekday}, {month} {day}"]
  dated: ["{month} {day}, {year}", "{mon} {day}, {year}", "{day} {month} {year}", "{iso}"]
  amount: ["${full}", "${full}", "${full}", "${short}", "${short}", "{full} USD"]
slots:
  ref: =code 10000 999999
  order: =number 1000000 9999999
  few: =number 2 6
  dozens: =number 12 58
  hundreds: =number 110 940
  small: =money 2 14
  soon: =weekday 2 9
  phone: "(503) 555-01<1|2|4|6|8><0|3|5|7|9>"
  card: ["<Visa|Mastercard|card|debit card> ending <4417|0932|7725>"]
  street: [Alder Street, Tamarack Avenue, Quimby Court, Larch Lane, Foundry Road, Marigold Way, Cannery Row, Heron Drive, Ninebark Street, Sumac Terrace]
  person: ["<Odalys|Bertil|Kenji|Maeve|Thaddeus|Yusuf|Corinne|Lupe|Anselm|Wren|Farida|Joaquin> <Pruitt|Nakamura|Oyelaran|Castellano|Brandt|Whitcomb|Szabo|Delacroix|Mbeki|Tolliver>"]
  clerk: ["<Nadia|Curtis|Pilar|Emeka|Renata|Hollis|Tova|Desmond> <Ames|Kimura|Novak|Reddy|Sorensen|Baptiste>"]
  address: "<14|85|220|407|916|1130|2750> <Ash Street|Depot Road|Millrace Avenue|Union Square|Canal Street>"
  surname: [Abernathy, Kowalczyk, Lindgren, Osei, Marchetti, Villanueva, Thackeray, Rasmussen, Banerjee, Quintero, Fairweather, Adeyemi]
  child: [Mateo, Juniper, Arlo, Saoirse, Kenzo, Tilly, Omar, Beatrix, Felix, Anika]
  product: [rain shell, cast-iron skillet, desk lamp, pair of hiking boots, wool blanket, bike pump, set of bath towels, laptop sleeve, pruning saw, lunch box, coffee grinder, shower curtain, space atlas, bird feeder, yoga mat, label maker, camping stove, wall clock]
  shop: [Harrow & Finch, Northpaw Outfitters, Tinderbox Home, Copperleaf Goods, Bramble Supply, Kettle & Twine, Oddment Market, Fernhill Hardware]
  dish: [lentil soup, lamb stew, mujaddara, lemon cake, mushroom risotto, plum tart, fish tacos, flatbread, green curry]
  friend:
    - Carys Penhallow <carys@postbox.example>
    - Jonah Mwangi <jonah.m@fernmail.example>
    - Bea Lindqvist <bea@quillmail.example>
    - Rafael Duarte <rafa.duarte@postbox.example>
    - Mina Farrokh <mina@fernmail.example>
    - Theo Galloway <theog@quillmail.example>
    - Annika Roos <annika@postbox.example>
  neighbour:
    - Walt Brzezinski <walt.b@fernmail.example>
    - Dolores Ybarra <dybarra@postbox.example>
    - Minh Truong <minh.truong@quillmail.example>
    - Edith Calloway <edith@postbox.example>

# A voice frames a topic's {core} with a greeting, asides and a sign-off.
voices:
  business: &business
    mailbox: [hello, no-reply, service, notices, care, info]
    body:
      - "{greeting}\n\n{core}\n\n{aside}\n\n{signature}"
      - "{greeting}\n\n{core}\n\n{aside}\n\n{signature}\n\n{footer}"
      - "{core}\n\n{aside}\n\n{footer}"
      - "{greeting}\n\n{aside}\n\n{core}\n\n{signature}"
      - "{greeting}\n\n{core}\n\n{signature}\n\n{footer}"
      - "{core}\n\n{footer}"
      - "{greeting}\n\n{core}\n\n{notice}\n\n{signature}\n\n{footer}"
    notice:
      - "You may have heard that our building is getting a new roof. We are open as usual throughout, but the side entrance is closed and some of the parking has been given over to scaffolding. We are sorry about the noise, which we like even less than you do."
      - "We want everyone to be able to deal with us easily. If you would like letters in large print or another language, or if someone else should be allowed to speak to us on your behalf, tell any member of staff and we will make a note of it."
      - "After {dozens} years with us, {person} is retiring at the end of the month. Many of you will know the voice from our phone line. We are collecting messages for a card, so please reply with yours if you would like to be included."
      - "Unhappy with something? Please tell us first, and give us ten working days to put it right. If we cannot, we will explain how to take the matter further, and doing so will never affect how we treat you."
    greeting: ["<Hi|Hello|Dear> Noor,", "Dear <Ms. Haddad|Noor Haddad|customer>,", "<Hello|Good day>,"]
    signature: ["<Thanks|Thank you|Regards|Kind regards|Sincerely>,\n{sender}", "{clerk}\n{sender}\n{phone}", "<All of us|Your friends|The team> at {sender}"]
    aside:
      - "If anything here looks wrong, <call|phone> {phone} and quote {ref}."
      - "Our phones are <busiest|slowest> first thing in the morning, so <afternoons are|email is> usually the quicker way to reach a person."
      - "We have <a new website|redone our website>, and you may be asked to choose a new password the first time you visit."
      - "You can now get these notices by text instead. Look under <Preferences|Contact settings> at {domain}."
      - "Have <two minutes|a moment>? We read every answer to the survey at {domain}/feedback, including the grumpy ones."
      - "Please check that the phone number we hold for you is still the right one."
      - "We will be short-staffed on {soon} for training, and replies may take a little longer than usual."
      - "Thank you for <sticking with a local business|your patience while we change computer systems|choosing us>."
      - "A copy of this notice is kept in your online account for {dozens} months."
    footer:
      - "{sender} | {address}, Portland, OR | {phone}"
      - "This mailbox is not <monitored|read>. For help, visit {domain}/help."
      - "Sent to noor@larkfield.example. Reference {ref}."
      - "We will never ask for your password or full card number by email. If a message claiming to be ours does, forward it to abuse@{domain} and delete it."
      - "This message is meant only for the person named and may hold private information. If it reached you by mistake, please tell the sender and delete every copy."
      - "Privacy: {domain}/privacy\nContact: {domain}/contact"
  school:
    <<: *business
    mailbox: office
    sender: Alder Grove Elementary
    greeting: ["Dear <families|parents and carers|Room 12 families>,", "Hello <everyone|families>,"]
    signature: ["<Warmly|With thanks|See you at the gate>,\n<Ms. Okafor|The school office|Principal Dunleavy>"]
    aside:
      - "The lost-and-found table has reached {dozens} <coats|water bottles|single gloves>. Whatever is unclaimed by {soon} goes to charity."
      - "Please do not stop in the bus lane at drop-off, even for <a moment|ten seconds>."
      - "The class has been <hatching mealworms|building bridges out of straws|writing letters to a class in Maine>, so expect to hear a great deal about it at dinner."
      - "A stomach bug is going round. Children should stay home for a full day after the last symptom."
      - "We are still short of <crossing guards|library helpers|empty egg cartons>, if you can help."
    footer: ["Alder Grove Elementary | Attendance line {phone}", "Translations of this letter are available at the front desk."]
  promo:
    <<: *business
    mailbox: [news, hello, offers, letters]
    body:
      - "{core}\n\n{footer}"
      - "{greeting}\n\n{core}\n\n{aside}\n\n{footer}"
      - "{aside}\n\n{core}\n\n{footer}"
    greeting: ["<Hi|Hey|Hello> <Noor|there>,", "Good morning!"]
    aside:
      - "Know someone who would like this? Forward it along."
      - "Pictures not showing? Read this in your browser at {domain}/view."
      - "Add us to your contacts so that we stay out of the spam folder."
      - "Last time's most clicked link was the one about <sharpening scissors|the otters|the footbridge>, which surprised all of us."
    footer:
      - "You are on this list because you <gave us your address|once asked to hear from us>. Unsubscribe: {domain}/out"
      - "Unsubscribe | Manage email preferences | {sender}, {address}"
      - "Too much mail? Get fewer, or unsubscribe altogether, at {domain}/prefs."
  friend:
    sender: "{friend}"
    body:
      - "{greeting}\n\n{core}\n\n{aside}\n\n{signature}"
      - "{greeting}\n\n{aside} {turn} {core}\n\n{signature}"
      - "{core}\n\n{signature}\n\nP.S. {aside}"
      - "{greeting}\n\n{aside}\n\n{core}\n\n{signature}"
      - "{core}\n\n{signature}"
      - "{greeting}\n\n{tale}\n\n{core}\n\n{aside}\n\n{signature}"
    tale:
      - "What a week. The washing machine gave up in the middle of a load, with the door locked and every towel we own inside, and the man who came to look at it just sighed and asked how attached we were to it. We have been drying ourselves with tea towels ever since."
      - "I've started going to the pool before work, mostly so that I can tell people I do. There's a woman of about eighty in the next lane who laps me without getting her hair wet. Yesterday she told me I was improving, and I've been living on it ever since."
      - "We had my cousin staying for what was meant to be two nights and became nine. Lovely man, but he reorganized the kitchen as a thank-you and now I can't find anything. The colander turned up this morning in with the board games."
      - "I got called for jury duty and spent two days in a room with a broken vending machine, only to be sent home without seeing a judge. I did finish a whole book of crosswords and make friends with a retired ferry captain, so I can't call it wasted."
    greeting: ["<Hi|Hey|Hello> Noor,", "Noor<,|!>", "<Hi|Hey>,"]
    turn: ["Anyway.", "But that's not why I'm writing.", "Right, to business.", "Where was I?"]
    signature: ["{first}", "<Talk soon|Cheers|Take care|Thanks>,\n{first}", "- {first}", "{first}\n\nSent from my phone"]
    aside:
      - "I <finally|at last> tried making {dish} and <set off the smoke alarm|it was nearly edible|ate it three days running>."
      - "I have {dozens} unread messages and have decided to <think of them as decoration|answer only this one>."
      - "They're digging up {street} again, so <allow an extra ten minutes|don't even try to park there>."
      - "I bought a {product} I didn't need because it was {dozens} percent off. No regrets so far."
      - "Is Idris still obsessed with <volcanoes|octopuses|garbage trucks|the moons of Jupiter>? I saw a book he would love."
      - "Sorry if I've been <quiet|slow>, this week has <eaten me alive|been one long errand>."
      - "I'm {hundreds} pages into that enormous novel and <nobody has left the house yet|have lost track of who is dead>."
      - "The <raccoons|crows|squirrels> have worked out the compost lid. I'm almost proud of them."
      - "Ran into {person} at the <market|pool|post office>, who says hello and looks annoyingly well."
      - "My <knee|back|shoulder> is much better, thanks to {few} weeks of very dull exercises."
      - "I dreamt <we were all on a ferry that wouldn't dock|I had to resit chemistry>. Make of that what you will."
      - "Did you hear the <thunder|sirens|wind> last night? I was awake for hours and ended up sorting socks."
  work:
    body:
      - "{greeting}\n\n{core}\n\n{signature}"
      - "{greeting}\n\n{core}\n\n{aside}\n\n{signature}"
      - "{greeting}\n\n{aside}\n\n{core}\n\n{signature}"
      - "{core}\n\n{signature}\n\nP.S. {aside}"
    sender: Hana Sato <hana@larkfield.example>
    greeting: ["Hi <all|everyone|folks>,", "<All|Team|Everyone>,"]
    signature: ["{first}", "<Thanks|Best|Cheers>,\n{first}", "{first}\nLarkfield | ext. {hundreds}"]
    aside:
      - "There is leftover <cake|pizza|baklava> in the kitchen, for now."
      - "Whoever borrowed the <good stapler|long HDMI cable|step stool>: no questions will be asked."
      - "I'm out on {soon}, so catch me before then if you need anything."
      - "The test tomatoes by the window have <outgrown their stakes|produced again>. Help yourselves."
      - "Please don't reply to all. Last time it ran to {dozens} messages."
      - "The upstairs printer is <working again|sulking again>, in case you were wondering."
      - "Apologies to anyone who has heard this <twice|at stand-up> already."
