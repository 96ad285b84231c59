# Subscription mail. The simulation supplies {service}, {price}, {due}, {later}, {promo_end} and {today}, and
# the near misses {tax}, {net} and {top_price}. Every subject names the service, since a reseller's From does not.
month: {period: month, periodic: monthly}
year: {period: year, periodic: annual}
cancelled: [cancelled, canceled]
questions:
  price: "What does Noor now pay a {period} for {service}?"
  last_price: "What was Noor's last rate for {service}?"
  renewal: "When does {service} next renew?"
  promo_end: "When does the promotional rate for {service} end?"
  after_promo: "What will {service} cost once its promotional rate ends?"
  after_rise: "What is the price of {service} about to rise to?"
  cancelled: "What became of Noor's {service} subscription?"
  access_ends: "After Noor's latest cancellation of {service}, on what date does access stop?"
  past_cancel: "When Noor cancelled {service} in {when}, how long did her access run?"
  past_rise: "What new price did {service} announce in {when}?"

voices:
  plain:
    sender: ["{service} <{mailbox}@{domain}>", "{service} {desk} <{mailbox}@{domain}>"]
    desk: [Billing, Accounts, Support, Team]
    mailbox: [billing, no-reply, accounts, receipts, team, members]
    tier: [Standard, Plus, Family, Premium, Essential, Solo, Classic, Household]
    plan: [subscription, subscription, plan, membership]
    per: ["<a|per> {period}"]
    greeting: ["<Hi|Hello|Hey|Dear> Noor,", "Dear <Noor Haddad|Ms. Haddad|member>,", "<Hi there|Hello>,", "Noor,"]
    signature: ["<Thanks|Cheers|Best|Warmly>,\n<The {service} team|{service}>", "{clerk}\n<Customer care|Member services>, {service}", "- {service}", "<Your friends|Everyone> at {service}"]
    footer:
      - "Manage your {plan} at {domain}/account."
      - "{service} Inc., {address}, <Austin, TX|Oakland, CA|Burlington, VT|Madison, WI>"
      - "This is a service message about your account, so it has no unsubscribe link."
      - "Your {plan} continues until you cancel. Part periods are not refunded. Terms: {domain}/terms"
      - "Help: {domain}/help | Privacy: {domain}/privacy | Customer no. {order}"
      - "Replies to this address are not read. Our help desk answers within {few} working days at {domain}/support."
      - "You are receiving this because noor@larkfield.example is the billing contact for a {service} account. If that is a mistake, let us know right away."
    aside:
      - "{blurb}"
      - "{blurb}"
      - "{blurb}"
      - "{blurb} {extra}"
      - "{extra}"
    extra:
      - "Need more? <Max|Ultra|Unlimited> is {top_price} {per} and covers {few} more people."
      - "Refer a friend and you each get {small} in credit."
      - "Gift cards are now available, from $<10|25|30>."
      - "Past invoices can be downloaded as PDFs from your account page."
      - "We have rewritten our privacy notice in plainer English. Nothing about what we collect has changed."
      - "Two-step sign-in takes a minute to set up, and we recommend it."
      - "On your statement, charges from us may appear under a shortened name."
    body:
      - "{greeting}\n\n{core}\n\n{aside}\n\n{signature}"
      - "{greeting}\n\n{aside}\n\n{core}\n\n{signature}\n\n{footer}"
      - "{greeting}\n\n{core}\n\n{aside}\n\n{signature}\n\n{footer}"
      - "{core}\n\n{aside}\n\n{footer}"
      - "{greeting}\n\n{core}\n\n{footer}"
      - "{core}\n\n{signature}"
      - "{greeting}\n\n{core}\n\n{aside}\n\n{more}\n\n{signature}\n\n{footer}"
      - "{greeting}\n\n{core}\n\n{more}\n\n{signature}\n\n{footer}"
    more:
      - "Common questions\n\nCan I change my card? Yes, under Account, then Payment, and it takes effect at once.\nCan I share my login? With people at your address, yes.\nCan you put a company name on the invoice? Write to us with the details and we will reissue it."
      - "A word on scams: some customers have had texts claiming that their account is locked and asking for a {small} release fee. These are not from us. We never ask for payment by text, and when in doubt you should type our address into your browser yourself instead of following a link."
      - "We are looking for {dozens} customers to try a redesign before anyone else sees it. It means one video call of about half an hour, in which you click on things and tell us what confused you. There is a gift card in it, and our designers promise not to argue."
      - "Our terms of use were updated this year. The main changes explain how disputes are handled, how long we keep data after an account is closed, and what happens to unused credit. By continuing to use {service} you accept them, and a marked-up copy is on our site for anyone who enjoys that sort of thing."
      - "Planned maintenance: signing in may be unavailable for up to {few} hours overnight on {soon} while we move to new servers. Nothing you have saved will be affected, though you may need to enter your password again afterwards."
      - "Compare your options\n- Lite: one person, limited features\n- {tier}: what you have now\n- Top tier: {top_price} {per}, with priority help\nUpgrades start immediately, and we credit whatever you have not used."
      - "Our help desk has longer hours now, from early morning to late evening on weekdays. The average wait last month was {few} minutes. Most of what people ask is answered in the help center too, which we have reorganized so that the search box actually finds things."
  reseller:
    sender:
      - Paywren <receipts@paywren.example>
      - Orchard App Store <no-reply@orchardstore.example>
      - Tillpoint Payments <notices@tillpoint.example>
    signature: ["Sent on behalf of {service}", "Seller: {service}\nSeller's help desk: {domain}/help"]
    footer:
      - "We process payments for this seller and cannot answer questions about the product itself."
      - "See all your automatic payments under Wallet, then Recurring. Disputes must be opened within 60 days."
    aside:
      - "A note from the seller: {blurb}"
      - "Transaction ID {ref}. Keep this message for your records."
      - "Your wallet balance is {small}. It is not used for automatic payments unless you choose so."
      - "Don't recognize this? Review your purchase history, then change your password."
  odd:
    sender: ["{service} <{mailbox}@{domain}>"]
    mailbox: [hello, post, desk, notes]
    per: ["<a|each|every> {period}"]
    signature: ["<Yours|Fondly|Until next time|Onward>,\n{service}", "{clerk}, for {service}"]
    footer: ["Write back any time. A person reads these.", "Your corner of the site: {domain}/you", "Made by {dozens} people and one office dog."]
    aside: "{blurb}"
    more:
      - "In other news, we have moved to a room above a bakery, and productivity has suffered. If your next letter from us has a thumbprint of flour on it, that is why."
      - "Someone wrote in to ask whether we are a real company or just one person being enthusiastic. A bit of both. Thank you for being among those who make it possible."
      - "We keep a list on the wall of things you have asked for, and crossed off {few} of them this week. The one about making it all free remains under consideration."
      - "If anything has been annoying you, however small, hit reply and say so. The last person who did got it fixed by lunchtime and a postcard besides."

kinds:
  receipt:
    subject:
      - "Your {service} <receipt|invoice|payment receipt>"
      - "<Receipt|Invoice> {ref} from {service}"
      - "{service}: payment <received|confirmed|successful>"
      - "Your {service} {plan} <has renewed|was renewed>"
      - "<Thanks|Thank you> for your payment to {service}"
      - "{service} {periodic} <statement|receipt>"
    core:
      - "We <charged|billed> {price} to your {card} for another {period} of {service} {tier}. Your {plan} <renews again|next renews> on {due}."
      - "Item: {service} {tier}, {periodic} {plan}\nSubtotal: {net}\nTaxes and fees: {tax}\nTotal: {price}\nPaid with: {card}\nNext billing date: {due}"
      - "Thanks for <staying with us|another {period}>. Your {periodic} payment of {price} went through <today|this morning>, and there is nothing you need to do."
      - "Invoice: {ref}\nDate: {today}\nPlan: {tier} ({periodic})\nAmount paid: {price}\nRenews: {due}"
      - "Your {plan} has renewed, so you keep {goods} for another {period}. The charge was {price}, <which includes|including> {tax} in taxes and fees. We will bill you next on {due}."
      - "This confirms {periodic} payment no. {order} to {service} in the amount of {price}. It covers your {plan} until {due}, when it renews automatically."
      - "Good news: <you're all paid up|the boring part is done>. {service} {tier} renewed at {price} {per} on the {card}."
      - "Order {order}\n1 x {service} {tier} subscription, 1 {period}: {price}\nBalance due: $0.00"
      - "As agreed when you subscribed, we have collected the {periodic} fee from your {card}. It came to {price}. The next renewal falls on {due}, and you can change or stop the {plan} any time before then."
      - "Another {period}, another receipt. You paid {price} for your {service} {plan}; the next payment is <due|scheduled for> {due}."
      - "Merchant: {service}\nType: automatic {periodic} payment\nAmount: {price}\nMethod: {card}\nStatus: <completed|settled>\nNext payment: {due}"
      - "Your {periodic} statement is ready. It shows one charge, {price} for the {tier} {plan}, which has been paid in full. No action is needed."
      - "We <appreciate|are glad of> your support. Between now and your next renewal on {due} you have {goods}, for which your card was charged {price} today."
      - "Payment received: {price}, for one {period} of your {service} {plan}."
  welcome:
    subject: ["Welcome to {service}", "Your {service} {plan} <has started|is active>", "You're in: getting started with {service}"]
    core:
      - "Welcome aboard! Your {tier} {plan} is live and you have {goods} from today. It costs {price} {per} and first renews on {due}."
      - "Thanks for subscribing to {service}. Here is what you chose.\n\nPlan: {tier}\nBilling: {periodic}\nPrice: {price}\nFirst renewal: {due}"
      - "Your account is ready. Most people start by <setting up a profile|installing the app> and poking around. We took the first {periodic} payment of {price} today, and the {plan} will renew on {due} unless you tell us otherwise."
  rejoin:
    subject: ["Welcome back to {service}", "Your {service} {plan} is active again"]
    core:
      - "Good to see you again. We restarted your {plan} at {price} {per}, and everything is where you left it. It renews on {due}."
      - "You have resubscribed to {service} {tier}. Today's charge was {price}, with {periodic} billing from here on and the next payment on {due}."
  trial:
    subject: ["Your {service} <free trial|trial> has <begun|started>", "Two weeks of {service}, on us"]
    core:
      - "Enjoy {goods} free for 14 days. Unless you cancel first, your {plan} begins on {due} at {price} {per}."
      - "Trial: {service} {tier}\nCharged today: $0.00\nTrial ends: {due}\nThen: {price} {per}, renewing automatically"
      - "Nothing to pay yet. The trial runs until {due}, after which we bill {price} {per} to your {card}."
  promo_welcome:
    subject: ["Welcome to {service}", "Your {service} offer is <confirmed|applied>", "{service}: your {plan} starts today"]
    core:
      - "You're in, at the introductory rate of {price} {per}. The offer lasts until {promo_end}, and after that the {plan} renews at the regular {later}."
      - "Plan: {service} {tier}\nOffer code: {ref}\nPromotional price: {price} {per}\nOffer ends: {promo_end}\nStandard price afterwards: {later}\nNext payment: {due}"
      - "Thanks for subscribing. You now have {goods} for just {price} {per}. (The small print: standard pricing, currently {later}, applies from {promo_end}.)"
  promo_receipt:
    subject: ["Your {service} <receipt|invoice>", "{service}: payment <received|confirmed>", "Receipt {ref} from {service}", "Your {service} {plan} has renewed"]
    core:
      - "We charged {price} for this {period} of your {plan}. That is your promotional rate, which runs until {promo_end}."
      - "Plan: {tier} ({periodic})\nRegular price: {later}\nPaid after discount: {price}\nDiscount expires: {promo_end}\nNext billing date: {due}"
      - "Your {periodic} payment of {price} has gone through on the {card}, and the next is on {due}. Introductory pricing ends on {promo_end}; the {plan} is {later} from then on."
      - "Thanks for another {period} with {service}. You are on our welcome offer until {promo_end}, so the {plan} renewed at only {price}."
      - "Invoice {ref} is paid: {price}, at the {periodic} rate for new subscribers. This rate is good until {promo_end}, when it reverts to {later}."
      - "Paid today: {price}\nFor: {service} {periodic} {plan}, special offer\nOffer valid to: {promo_end}"
  promo_ending:
    subject: ["Your {service} <offer|introductory rate> is ending", "A change to your next {service} bill", "About your {service} {plan}"]
    core:
      - "We hope you have been enjoying {goods}. Your introductory rate of {price} ends on {promo_end}, and the {plan} will then renew at {later} {per}."
      - "All good discounts come to an end. Starting {promo_end} you will be billed the standard {later} {per}, instead of the promotional {price}. There is nothing to do if you want to stay."
      - "Current offer price: {price}\nOffer ends: {promo_end}\nRenewal price: {later} {per}"
  reminder:
    subject: ["Your {service} {plan} renews soon", "<Upcoming|Reminder: upcoming> {service} <payment|renewal>", "A heads-up from {service}"]
    core:
      - "Just so it is no surprise, your {service} {plan} renews on {due} at {price} {per}. We will use the {card}."
      - "Your {periodic} {plan} is set to renew automatically. Expect a charge of {price} on {due}. If your card has changed, now is a good time to update it."
      - "Plan: {service} {tier}\nRenewal date: {due}\nAmount: {price} {per}\nPayment method: {card}"
      - "Want to keep {goods}? Then do nothing. On {due} we will renew {service} for another {period} and bill you {price}."
  rise:
    subject: ["<An update|Changes> to {service} pricing", "Your {service} price is changing", "News about your {service} {plan}"]
    core:
      - "We have held our prices for as long as we could, but <our costs have|what we pay our suppliers has> kept climbing. With your renewal on {due}, the {tier} {plan} goes up to {later} {per}. You currently pay {price}. We know that nobody enjoys this kind of email, and if you would rather leave, you can do so from your account page with no fee."
      - "To keep improving {service}, we are raising the {periodic} price from {price} to {later}. The change reaches your {plan} on {due}."
      - "Notice of price change\nPlan: {tier}\nCurrent price: {price}\nNew price: {later} {per}\nEffective: {due}"
      - "A lot has been added since you joined, and more is on the way. To pay for it, your {plan} will cost {later} {per} starting {due}, up from {price}."
  failed:
    subject: ["{service}: <payment failed|we couldn't process your payment>", "There is a problem with your {service} payment"]
    core:
      - "Your bank declined the {periodic} charge of {price} on your {card}. We will try again in two days. If that fails too, the {plan} will simply stop."
      - "We could not collect {price} for your {service} {plan} today. This is often just an expired card. Please check your billing details so that you don't lose {goods}."
      - "Status: declined\nAmount: {price}\nFor: {service} {periodic} {plan}\nBank's code: {dozens}"
  cancel:
    subject: ["Sorry to see you leave {service}", "Your {service} {plan}", "{service}: <your request is confirmed|cancellation confirmed>"]
    body: ["{greeting}\n\n{core}\n\n{signature}", "{greeting}\n\n{core}\n\nWould you tell us why? It is one question, at {domain}/exit.\n\n{signature}"]
    core:
      - "As you asked, we have <cancelled|canceled> your {service} {plan}. You keep {goods} until {due} and will not be charged again."
      - "Plan: {service} {tier}\nStatus: <cancelled|canceled>\nLast payment: {price}\nAccess until: {due}"
      - "Thank you for the time you spent with us. Your {plan} is now <cancelled|canceled>, so the {price} payments stop here and access runs out on {due}. We keep your settings for {dozens} weeks in case you change your mind."
  credit:
    subject: ["A free month of {service}", "{service}: an apology, and a month on us"]
    core:
      - "We let you down with last week's <outage|problems>, so we are skipping one of your payments. Your {service} {plan} now renews on {due}, at the usual {price} {per}."
      - "As a thank-you for staying with us, we have added a free month to your {plan}. The price is still {price} {per}, but {service} will not renew until {due}."
  news:
    subject: ["What's new in your {service} {plan}", "Getting the most from {service}", "Your {service} <roundup|update>"]
    body: ["{greeting}\n\n{core}\n\n{signature}\n\n{footer}", "{core}\n\n{extra}\n\n{footer}"]
    core:
      - "{blurb} It is all part of your {tier} {plan}."
      - "A quick note for subscribers. {blurb}"
      - "Your {plan} includes {goods}, and we want you to get your money's worth. {blurb}"
