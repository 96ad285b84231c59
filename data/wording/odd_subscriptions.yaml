# The events of subscriptions.yaml, told without the words that a keyword filter would look for.
receipt:
  subject: ["<All square|Same again|Still yours|That time again|With thanks>", "A <note|line> from {service}", "Another {period} together"]
  core:
    - "Another {period}, another {price} from your {card}. In return you keep {goods}. We'll come knocking again on {due}."
    - "The usual {price} made its way from you to us this morning, as it does every {period}. Thank you for keeping our lights on."
    - "You're good through {due}. We helped ourselves to {price}, per our standing arrangement."
    - "Your seat at {service} stays warm for one more {period}, and your card is {price} lighter."
    - "The meter has been fed: {price}, which carries you to {due}. Then we do it all again."
    - "Nothing to see here, only the {price} you chip in {per} arriving safely."
    - "In: {price}, from N. Haddad\nOut: one more {period} of {service}\nSame again: {due}"
welcome: &welcome
  subject: ["The door is open", "Here are your keys"]
  core:
    - "You're one of us now. The deal is simple: {price} {per} from you, {goods} from us, until either side tires of it. The next one comes out on {due}."
    - "Make yourself at home. We took {price} today and will do the same every {period}, beginning {due}."
rejoin: *welcome
trial:
  subject: ["Have a look around", "Be our guest"]
  core:
    - "The first two weeks cost nothing. If you are still here on {due}, we'll start taking {price} {per}."
promo_welcome: &promo
  subject: ["Friends' prices", "Going easy on you", "A line from {service}"]
  core:
    - "We took just {price} for this {period}. The honeymoon lasts until {promo_end}, and then it's {later} like everyone else."
    - "Newcomers get off lightly, so today it was {price}. That holds {per} up to {promo_end}, when the grown-up figure of {later} takes over."
    - "Only {price} left your card for the {period} ahead. Enjoy it while it lasts, which is until {promo_end}."
promo_receipt: *promo
promo_ending:
  subject: ["The training wheels come off", "It was nice while it lasted"]
  core:
    - "You have had us for {price}, which was never going to last. Come {promo_end}, it will be {later} {per}."
reminder:
  subject: ["Before it sneaks up on you", "Coming round again"]
  core:
    - "On {due} we'll pass the hat again, and {price} will drop into it from your {card} for the next {period}. Shout if you'd rather it didn't."
    - "Your {period} with us is nearly up. Say nothing and another begins on {due}, for {price}."
rise:
  subject: ["An awkward letter", "We did the sums"]
  core:
    - "Our rent went up, and you can guess the rest. What has been {price} becomes {later} {per} on {due}."
    - "We can no longer make {price} stretch. As of {due} we'll be asking {later} {per}, and we hope you think we're worth it."
failed:
  subject: ["Your bank said no", "A small hiccup"]
  core:
    - "We went for this {period}'s {price} and came back empty-handed. We'll have one more go, and after that we'll assume you've moved on."
cancel:
  subject: ["So long, then", "No hard feelings"]
  body: "{greeting}\n\n{core}\n\n{signature}"
  core:
    - "Message received: we won't touch your card again. The door stays open until {due}, and then we'll take back the key."
    - "That's us done, as you wished. No more {price} every {period}. You have {goods} up to {due}."
credit:
  subject: ["This one's on the house"]
  core:
    - "We owe you one, so keep your money this time. The usual {price} {per} picks up again on {due}."
news:
  subject: ["Since you're a regular", "Odds and ends"]
  body: "{greeting}\n\n{core}\n\n{signature}"
  core:
    - "Here is where the money you send us every {period} has been going. {blurb}"
