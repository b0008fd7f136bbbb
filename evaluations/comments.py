"""The thread between the lab and the client on each commission."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import mail
from accounts.models import Role, User
from common.errors import Refusal
from evaluations.commissions import Stage, changing
from evaluations.models import Comment, CommentClosure, Commission

MAX_LENGTH = 5000


def post(*, actor: User, commission: Commission, text: str) -> Comment:
    actor.require(*Role)
    text = text.replace("\r\n", "\n").strip()
    if not 0 < len(text) <= MAX_LENGTH:
        raise Refusal(_("A comment has 1 to %d characters.") % MAX_LENGTH)
    with changing(commission, actor, "comment.posted", Stage.values) as change:
        last = commission.comments.last()
        if last and (last.actor_id, last.text) == (actor.id, text):
            return last  # A double click.
        comment = Comment(
            commission=commission,
            seq=last.seq + 1 if last else 1,
            actor=actor,
            from_lab=actor.in_lab,
            text=text,
        )
        change.add(comment)
        readers = clients_of(commission) if actor.in_lab else _correspondents(commission)
        mail.tell(readers, lambda: _email(comment))
    return comment


def close(*, actor: User, comment: Comment) -> None:
    """Take the other side's comment out of the queues without answering it."""
    actor.require(*Role)
    if actor.in_lab == comment.from_lab:
        raise PermissionDenied
    with changing(comment.commission, actor, "comment.closed", Stage.values) as change:
        if not CommentClosure.objects.filter(comment=comment).exists():
            change.add(CommentClosure(comment=comment, actor=actor))


def unanswered(viewer: User) -> QuerySet[Comment]:
    """Each thread's last comment, where it is the other side's and has not been closed."""
    later = Comment.objects.filter(commission=OuterRef("commission"), seq__gt=OuterRef("seq"))
    visible = Comment.objects.all().visible_to(viewer)
    return visible.filter(~Exists(later), from_lab=not viewer.in_lab, closure=None)


def waiting_for(person: User) -> QuerySet[Comment]:
    """In the lab, a thread concerns the managers, the tester and whoever has written in it."""
    if person.has_role(Role.MANAGER, Role.CLIENT):
        return unanswered(person)
    wrote = Comment.objects.filter(commission=OuterRef("commission"), actor=person)
    return unanswered(person).filter(Q(commission__tester=person) | Exists(wrote))


def clients_of(commission: Commission) -> QuerySet[User]:
    return User.objects.with_role(Role.CLIENT).filter(organisation=commission.client_id)


def _correspondents(commission: Commission) -> QuerySet[User]:
    return User.objects.filter(
        Q(id__in=User.objects.with_role(Role.MANAGER))
        | Q(id=commission.tester_id)
        | Q(id__in=commission.comments.filter(from_lab=True).values("actor"))
    )


def _email(comment: Comment) -> tuple[str, str]:
    names = {"name": comment.actor.name, "commission": comment.commission}
    address = mail.link(reverse("comments", args=[comment.commission_id]))
    paragraphs = [
        _("%(name)s wrote on %(commission)s:") % names,
        mail.quoted(comment.text),
        _("Answer at %s") % address,
    ]
    return _("New comment on %s") % comment.commission.number, "\n\n".join(paragraphs)
