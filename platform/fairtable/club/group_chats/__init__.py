"""Posting the club's news to its chats on Discord, Slack, Matrix or Telegram."""
