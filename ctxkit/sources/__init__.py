"""What strategies work on: mail, chats, their facts, and the scenarios made of them."""
