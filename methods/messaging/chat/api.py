"""Live chats with a chatbot in the REST API."""

from typing import Any

from django.urls import path
from rest_framework import serializers

from accounts.models import Role
from evaluations.models import Commission
from labsite.api.bodies import Input
from labsite.api.endpoints import Endpoint, Output, gets, posts
from labsite.api.form_fields import body_of
from labsite.api.forms import filled
from labsite.api.pages import presses, submits
from labsite.api.routes import lists, route, row_of
from methods.messaging.chat import by_hand
from methods.messaging.chat.forms import MessageForm
from methods.messaging.models import ChatbotAccount, Conversation
from methods.messaging.operator import accounts, transcripts
from scoring.forms import VerdictForm
from scoring.models import Attempt
from web.pages import ReasonForm

_SPEAKERS = (Role.TESTER, Role.CLIENT)
ChatRow = row_of(Conversation, "id account purpose scripted attempt sample asked started ended")
Message = body_of("say_in_chat", MessageForm)


class Transcript(Output):
    events = serializers.ListField(child=serializers.DictField(), help_text="Oldest first.")


class NewChat(Input):
    item = serializers.UUIDField(required=False, help_text="A case to attempt. Left out: none.")


class OfAccount(Endpoint):
    queryset = ChatbotAccount.objects.filter(device__kind=accounts.KIND)


class OfChat(Endpoint):
    queryset = Conversation.objects.select_related("account__device__sample__commission")


class Start(OfAccount):
    @posts("start_chat", NewChat, ChatRow, *_SPEAKERS, status=201, repeatable=True)
    def post(self, account: ChatbotAccount, item: object = "") -> Conversation:
        """Chat by hand. Only a tester attempts a case."""
        key = str(self.keyed.id)
        return by_hand.start(actor=self.actor, account=account, item=str(item), request_key=key)


class Read(OfChat):
    @gets("get_chat", Transcript)
    def get(self, conversation: Conversation) -> dict[str, Any]:
        """What both sides have sent so far."""
        return transcripts.transcript_of(conversation, with_late=True).model_dump(mode="json")


class Say(OfChat):
    @posts("say_in_chat", Message, ChatRow, *_SPEAKERS, repeatable=True)
    def post(self, conversation: Conversation, **values: Any) -> Conversation:
        """In a chat that you started. The reply comes later."""
        by_hand.say(actor=self.actor, conversation=conversation, **filled(MessageForm(), values))
        return conversation


class NewSession(OfChat):
    @posts(
        "renew_chat_session",
        body_of("renew_chat_session", {"user": MessageForm.base_fields["user"]}),
        ChatRow,
        *_SPEAKERS,
    )
    def post(self, conversation: Conversation, **values: Any) -> Conversation:
        """The user's next message starts a new session."""
        user = filled(MessageForm(), values).get("user", "a")
        by_hand.new_session(actor=self.actor, conversation=conversation, user=user)
        return conversation


urlpatterns = [
    route(
        "commissions/<uuid:id>/chats/",
        "chats",
        Commission,
        get=lists(
            "list_chats",
            "Newest first. A client gets its rehearsals.",
            (),
            ChatRow,
            lambda viewer, commission: (
                Conversation.objects.visible_to(viewer)
                .filter(account__device__sample__commission=commission)
                .order_by("-asked")
            ),
        ),
    ),
    route(
        "devices/<uuid:id>/chatbot/renew/",
        "chatbot-renew",
        OfAccount,
        post=presses(
            "renew_chatbot_credentials",
            "chat-renew",
            "`chatbots/` then gives the new ones.",
            (Role.MANAGER, Role.CLIENT),
        ),
    ),
    route(
        "devices/<uuid:id>/chatbot/rehearse/",
        "chatbot-rehearse",
        OfAccount,
        post=presses(
            "rehearse_chatbot",
            "chat-rehearse",
            "Play the sample cases, which never count.",
            _SPEAKERS,
        ),
    ),
    path("devices/<uuid:id>/chats/", Start.as_view(), name="chat-start"),
    path("chats/<uuid:id>/", Read.as_view(), name="chat"),
    route("chats/<uuid:id>/say/", "chat-say", Say, post=Say.post),
    path("chats/<uuid:id>/session/", NewSession.as_view(), name="chat-session"),
    route(
        "chats/<uuid:id>/end/",
        "chat-end",
        OfChat,
        post=presses("end_chat", "chat-end", "An attempt then awaits its verdict.", _SPEAKERS),
    ),
    route(
        "chats/<uuid:id>/verdict/",
        "chat-verdict",
        OfChat,
        post=presses(
            "judge_chat",
            "chat-judge",
            "The verdict on the chat's attempt.",
            (Role.TESTER,),
            VerdictForm,
        ),
    ),
    route(
        "attempts/<uuid:id>/overrule/",
        "overrule",
        Attempt,
        post=submits(
            "overrule_breach",
            "breach-overrule",
            "It no longer counts against its requirement.",
            (Role.REVIEWER,),
            {"rule": serializers.CharField(help_text="The rule that was breached.")},
            ReasonForm,
            in_query=["rule"],
        ),
    ),
]
