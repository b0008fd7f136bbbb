"""The lab as a chatbot's operator.

The web server takes the bot's calls (`gateway`, `endpoint`) and a worker makes the calls to the bot
(`line`, `webhook`). They share nothing but the database and the file store.
"""
