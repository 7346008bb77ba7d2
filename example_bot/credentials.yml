# The chat page, at /chat/.
chat_channel.ChatChannel:
