"""Alerts: what a member has left unread under the bell, sent by mail and by Web Push."""
