"""Reading your own files: mail, chats, documents and facts."""
