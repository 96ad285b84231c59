# Mail from family, friends, neighbours and colleagues. everyday.yaml explains the form.
- voice: friend
  slots: {subject: ["<Dinner|Lunch> soon?", "Overdue catch-up"], day: =weekend 4 18, answer: [Little Saffron, Osteria Pruno, Noodle Parliament, Casa Almendra, Marlowe's Diner]}
  cores:
    - "It has been about {few} months and I refuse to let it get any worse. Are you free on {day}? You pick where, I picked last time and we both remember how that went."
    - "I have news that is too long to type. Could you get away for a meal on {day}? Anywhere we can hear each other."
  replies:
    - ["Yes please. Sam can take Idris, so let's meet at {answer} and stay until they stack the chairs.", "I'd love that. The place I'd have picked has a line around the block these days, so shall we meet at {answer}?"]
  question: "Where did Noor suggest meeting {first} for a meal?"
  about: ["meet|meeting"]
- voice: friend
  slots: {subject: ["Settling up", "Money, sorry"], thing: [concert tickets, cabin, group present, pottery class], answer: =dollars 22 105}
  cores:
    - "I finally added up the {thing}, which came to ${hundreds} for all of us. Your share is {answer}. No rush, any time before I forget again."
    - "I hate sending these. With the booking fee and everything, your share of the {thing} works out at {answer}, and cash is fine."
  question: "What is Noor's share of the {thing} that {first} paid for?"
  about: ["share|owes|owe"]
- voice: friend
  slots: {sender: "{neighbour}", subject: ["A favor while we're away", "Could you feed the {pet}?"], pet: [cat, hens, goldfish, rabbit], answer: [blue flowerpot, stone frog, watering can, boot scraper, woodpile]}
  cores:
    - "We're off to the coast for {few} days from {soon}. Could you look in on the {pet}? One scoop morning and evening, whatever you are told to the contrary. The key is under the {answer}."
    - "Thank you for offering to mind the {pet}. I've stopped leaving the key under the mat, so try the {answer} instead, and give the back door a good shove."
  question: "Where does {first} leave the key for feeding the {pet}?"
  about: [key]
- voice: friend
  slots: {sender: "{neighbour}", subject: ["The fence", "That <maple|big branch>", "Neighborly question"], answer: =dollars 310 980}
  cores:
    - "The limb over our shared fence is looking worse after the wind. I had someone out to look. Would you and Sam consider going halves?"
    - "You'll have noticed that the fence has started leaning your way, and the maple is the culprit. I've had a tree man round, if you're willing to split it."
  replies:
    - ["Of course, it's half our problem. What's the damage?", "We've been meaning to ask you the same thing. How much are we talking?"]
    - ["One outfit wanted well over a thousand, but the quote I liked was {answer} with the wood hauled away.", "His quote is {answer} for the lot, and he could come in about {few} weeks."]
  question: "What quote did {first} get for the tree work?"
  about: [quote]
- voice: friend
  slots: {sender: "{neighbour}", subject: ["<Over the fence|Quick one|Hello from next door>"]}
  cores:
    - "A box of yours was left on our porch. It's in the hall, out of the wet, and we're in all evening."
    - "Has anyone at your house lost a <green scooter|soccer ball|small purple boot>? It turned up in our hedge."
    - "Your car's inside light has been on since about supper. Thought you'd want to know before morning."
    - "We have made far too much {dish}. Send Idris over with a container, a big one."
- voice: friend
  slots: {subject: ["{child}'s birthday party", "Party for {child}!"], answer: [Bounce Barn, Oaks Roller Rink, Laurel Park, Clay Cubs, Gecko Gym], day: =weekend 8 24, at: =time 10 15}
  cores:
    - "{child} has drawn up a guest list and Idris is at the top. We learned our lesson about hosting at home, so the party is at {answer} on {day}, from {at}. No presents, or small ones."
    - "Can Idris come and help {child} get a year older on {day}? There will be {dozens} cupcakes and a magician of uncertain quality. Drop-off for the party is at {answer}, and parents are welcome to flee."
  question: "Where is {child}'s birthday party?"
  about: [party]
- voice: friend
  slots: {subject: ["Book club", "Next book"], answer: [The Salt Cartographer, Winter Arithmetic, A Borrowed Coast, The Beekeeper's Alibi, Small Hours]}
  cores:
    - "We missed you last time. Only {few} of us had finished, so we mostly discussed {person}'s kitchen. After two rounds of voting the next book is {answer}, which is mercifully short."
    - "The library has {few} copies of {answer}, so that settles the next book. I'll host and make {dish}."
  question: "Which book did {first} say the club reads next?"
  about: [book]
- voice: friend
  slots: {subject: ["Do you know a good {trade}?", "Recommendation?"], trade: [roofer, piano teacher, tax preparer, house painter, babysitter], answer: "<Imogen|Casimir|Delphine|Otis|Marisol> {surname}"}
  cores:
    - "Didn't you once have a {trade} you actually liked? Ours has moved to Boise, and the reviews online all seem to be written by relatives."
    - "I have now been stood up by {few} people in a row and am begging friends for names. Any {trade} who answers the phone will do."
  replies:
    - ["The {trade} we use is {answer}. Not the cheapest, but turns up. Say I sent you.", "Oh no. Try {answer}, who is the only {trade} I've ever wanted to hug."]
    - ["You're a lifesaver. Calling now.", "Left a message, fingers crossed. I owe you a coffee."]
  question: "Which {trade} did Noor recommend to {first}?"
  about: ["{trade}"]
- voice: friend
  slots: {subject: ["<Hello from the void|Life update|No reason>"]}
  cores:
    - "Nothing to report, which is why I'm reporting it. The new job is fine. The people are kind, the coffee is a crime, and I've been to {dozens} meetings without learning what my department does.\n\nWe went up the gorge at the weekend and did the waterfall loop that you and I got lost on. There's a sign now, exactly where we went wrong, and I like to think it's in our honor. The dog rolled in something at the top and we drove home with all the windows down.\n\nTell me your news when you get a minute. Long version, please."
    - "I found the photos from that camping trip while looking for my passport. We all look about twelve. I'll scan the ones that can't be used against anyone."
    - "I still have your {product}. I mention it so that you know that I know."
- voice: friend
  slots: {sender: Leila Haddad <leila@fernmail.example>, signature: ["L", "Love,\nLeila", "xx L"], subject: ["Coming down", "My train"], answer: =time 13 20, day: =weekend 5 20}
  cores:
    - "Booked! I'm coming on {day} and the train gets in at {answer}, assuming no cows on the line. Don't cook anything elaborate. I mean it."
    - "The early one was sold out for {day}, so I'm on the slow train that arrives at {answer}. I have one bag and a present for Idris that makes a noise."
  question: "What time does Leila's train arrive?"
  about: [train]
- voice: friend
  slots: {sender: Leila Haddad <leila@fernmail.example>, signature: ["L", "Love,\nLeila", "xx L"], subject: ["{relative}'s present", "Ideas for {relative}?"], relative: [Aunt Samira, Uncle Nabil, Cousin Rana], answer: [bird bath, record player, olive tree, bread oven, telescope]}
  cores:
    - "{relative} says not to get anything, which we both know is a trap. Shall we go in together? I can do about ${dozens}."
    - "We can't give {relative} another scarf. I've seen the drawer. Think of something, you're the one with ideas for a living."
  replies:
    - ["I thought about a framed photo, but we did that. Let's get the {answer} for {relative} and I'll do the ordering.", "{relative} went on about a neighbor's {answer} for most of our last call, so that's what we're getting."]
  question: "What present did Noor choose for {relative}?"
  about: ["{relative}"]
- voice: friend
  slots: {sender: Sam Whitlock <sam@postbox.example>, body: ["{core}\n\nS", "{core}", "{core} Love you."], subject: ["<today|quick thing|before I forget>"]}
  cores:
    - "Can you grab <milk|eggs|dish soap> and something green on the way home? I've started {dish} and may have been overconfident."
    - "Running about {dozens} minutes late. Idris has had a snack, whatever he tells you."
    - "The dishwasher is making the noise again. I've watched {few} videos and feel dangerous."
    - "Idris wants to know whether fish get thirsty. I said you'd explain tonight."
- voice: friend
  slots: {sender: Sam Whitlock <sam@postbox.example>, body: ["{core}\n\nS", "{core}"], subject: ["the {lock}", "so it's written down somewhere"], lock: [shed padlock, bike lock, garage keypad, storage unit lock], answer: =number 1000 9899}
  cores:
    - "The old one had rusted solid, so that was {small} and most of my morning. I set the new {lock} to {answer}, which is nobody's birthday for once."
    - "Idris told the entire playground our combination, so the {lock} is now {answer}. Please don't say it out loud in front of him."
  question: "What is the combination of the {lock}?"
  about: ["{lock}"]
- voice: work
  slots: {subject: ["{Door} code", "Getting in"], door: [loading dock, bike room, side entrance, supply closet], answer: =number 10000 98999}
  cores:
    - "The locksmith has been and gone. As of tomorrow the {door} opens with {answer}, followed by the pound key. Please don't write it on the wall this time."
    - "Since a contractor left with the old number, we have changed the {door} code to {answer}. Badges work as before on all {few} other doors."
  question: "What is the new code for the office {door}?"
  about: ["{door}"]
- voice: work
  slots: {subject: ["{Event} coming up", "For your calendars: {event}"], event: [fire drill, carpet cleaning, team photo, first aid course, fridge clear-out], answer: =weekday 5 25}
  cores:
    - "After {few} attempts to find a day that suits everyone, I have given up and put the {event} on {answer}. It should not take much of your time."
    - "The building manager has confirmed {answer} for the {event}. If you have customers coming in that day, tell me and we'll work around them."
  question: "When is the office {event}?"
  about: ["{event}"]
- voice: work
  slots: {sender: Priya Raman <priya@larkfield.example>, greeting: "Noor,", subject: ["Your expense claim", "Expenses: {claim}"], claim: [customer lunch, workshop supplies, mileage, reference books], answer: =money 40 260}
  cores:
    - "Three points on your {claim} claim:\n\n1. One receipt, for {small}, was unreadable and is excluded.\n2. You will be reimbursed {answer}.\n3. It goes out with the next payroll."
    - "Claim {ref} ({claim}) is approved. I corrected a transposed digit, so the amount reimbursed is {answer}. Please submit within 30 days in future."
  question: "How much will Noor be reimbursed for the {claim} claim?"
  about: ["reimbursed|reimbursement"]
- voice: work
  slots: {sender: Dev Okoye <dev@larkfield.example>, subject: ["A new face in support", "Say hello"], answer: "{person}", role: [support intern, field technician, documentation writer]}
  cores:
    - "Happy news from our corner. After {dozens} applications we have found our {role}, and it's {answer}, who starts on {soon}. Do come by and say hello."
    - "If you see someone looking for the mugs, that's {answer}, our new {role}. Please be your usual lovely selves and go easy on the acronyms."
  question: "Who is the new {role}?"
  about: ["{role}"]
- voice: work
  slots: {sender: Marcus Bell <marcus@larkfield.example>, greeting: ["Noor!", "Hey Noor,"], subject: ["Just back from {grower}", "{grower} visit"], grower: [Hollowell Nurseries, Three Creeks Farm, Petal & Stem, Basalt Greens], answer: =number 60 480}
  cores:
    - "What a day. Two hours of driving, a goat ate my lanyard, and {grower} want {answer} sensors for the new houses! They had been talking about {dozens}, so I'm pretty pleased with myself."
    - "You'd have loved {grower}. The owner keeps every reading in a paper notebook AND our app, in case one of them is lying. Long story short, they signed for {answer} sensors and sent me home with a fern."
  question: "How many sensors is {grower} ordering?"
  about: [sensors]
- voice: work
  slots: {sender: Tomas Reyes <tomas@larkfield.example>, body: ["{core}\n\nt", "{core}"], subject: ["<fyi|heads up|staging>"]}
  cores:
    - "staging is down for about {dozens} min while we move the database. prod not affected. don't file tickets."
    - "the alert storm last night was a full disk, not the sensors. cleaned up, added a check. writeup when i've slept."
    - "build is {few} min faster now. deleted tests for a feature we removed last year. you're welcome."
- voice: work
  slots: {sender: Ilse Vogt <ilse@larkfield.example>, subject: ["The {kit}", "Lab notice"], kit: [humidity chamber, thermal camera, reference probe], answer: =weekday 8 30}
  cores:
    - "The {kit} has been sent for calibration, as it was reporting conditions not found on Earth. We get the {kit} back on {answer}. Until then, please do not guess."
    - "Somebody has used the {kit} in connection with a sandwich. After cleaning and {few} days of checks, the {kit} will be available again on {answer}."
  question: "When is the lab's {kit} available again?"
  about: ["{kit}"]
