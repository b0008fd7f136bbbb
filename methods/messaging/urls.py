from django.urls import URLPattern, path

from methods.messaging.chat import connection_views, views
from methods.messaging.views.grades import overrule

urlpatterns: list[URLPattern] = [
    path("commissions/<uuid:id>/connection/", connection_views.connection, name="chat-connection"),
    path("commissions/<uuid:id>/chats/", views.listing, name="chats"),
    path("chatbots/<uuid:id>/hosts/", connection_views.register, name="chat-register"),
    path("chatbots/<uuid:id>/credentials/", connection_views.renew, name="chat-renew"),
    path("chatbots/<uuid:id>/chat/", views.start, name="chat-start"),
    path("chatbots/<uuid:id>/rehearse/", views.rehearse, name="chat-rehearse"),
    path("chats/<uuid:id>/", views.chat, name="chat"),
    path("chats/<uuid:id>/screen/", views.screen, name="chat-screen"),
    path("chats/<uuid:id>/say/", views.say, name="chat-say"),
    path("chats/<uuid:id>/end/", views.end, name="chat-end"),
    path("chats/<uuid:id>/verdict/", views.judge, name="chat-judge"),
    path("chats/<uuid:id>/exchanges/<uuid:exchange>/", views.exchange, name="chat-exchange"),
    path("chats/<uuid:id>/files/<uuid:upload>/", views.file, name="chat-file"),
    path("attempts/<uuid:id>/overrule/", overrule, name="breach-overrule"),
]
