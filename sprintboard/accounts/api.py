"""Workspaces, their people and their invitations, under `/api/v1/`."""

from datetime import datetime
from typing import Literal, Self
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sprintboard.accounts import invitations, workspaces
from sprintboard.accounts.access import find_workspace, workspaces_of
from sprintboard.accounts.callers import caller_of
from sprintboard.accounts.idempotency import took_effect
from sprintboard.accounts.models import Invitation, Membership, Role, Workspace
from sprintboard.web.endpoints import PAGE, Body, endpoint, page_of, paged, read_storable

RoleName = Literal["viewer", "member", "owner"]


class WorkspaceSummary(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: UUID
    name: str
    role: str = Field(description="Yours: owner, member or viewer.")
    created: datetime


class WorkspaceName(Body):
    name: str


class WorkspaceMember(BaseModel):
    user_id: int
    username: str
    role: str
    joined: datetime

    @classmethod
    def of(cls, membership: Membership) -> Self:
        user = membership.user
        return cls(user_id=user.pk, username=user.username, role=membership.role, joined=membership.joined)


class RoleChange(Body):
    role: RoleName


class InvitationRequest(Body):
    role: RoleName = "member"
    email: str = Field(default="", description="The link is mailed here, if the server can send mail.")


class PendingInvitation(BaseModel):
    id: UUID
    role: str
    email: str
    invited_by: str
    expires: datetime

    @classmethod
    def of(cls, invitation: Invitation, **more: object) -> Self:
        fields = {name: getattr(invitation, name) for name in ("id", "role", "email", "expires")}
        return cls.model_validate(fields | {"invited_by": invitation.invited_by.username} | more)


class IssuedInvitation(PendingInvitation):
    link: str = Field(description="Given only this once. Whoever has it can join.")
    was_mailed: bool
    mail_error: str | None


class Acceptance(Body):
    link: str = Field(description="The invitation's link, or the secret at its end.")


class WorkspaceAPIView(APIView):
    def get_workspace(self, needed: Role) -> Workspace:
        return find_workspace(caller_of(self.request), self.kwargs["workspace_id"], needed)


class WorkspaceListView(APIView):
    @endpoint("list_workspaces", page_of(WorkspaceSummary), parameters=[PAGE])
    def get(self, request: Request) -> Response:
        """The workspaces that you are in."""
        joined = workspaces_of(caller_of(request).require_user())
        return paged(request, joined, WorkspaceSummary.model_validate)

    @endpoint("create_workspace", WorkspaceSummary, status=status.HTTP_201_CREATED, request=WorkspaceName)
    def post(self, request: Request) -> Response:
        """Make a workspace, with you as its owner."""
        user = caller_of(request).require_user()
        workspace = workspaces.create_workspace(user, read_storable(WorkspaceName, request.data).name)
        return Response(WorkspaceSummary.model_validate(workspace), status=status.HTTP_201_CREATED)


class WorkspaceDetailView(WorkspaceAPIView):
    @endpoint("read_workspace", WorkspaceSummary)
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """One of your workspaces."""
        return Response(WorkspaceSummary.model_validate(self.get_workspace(Role.VIEWER)))

    @endpoint("rename_workspace", WorkspaceSummary, request=WorkspaceName)
    def patch(self, request: Request, workspace_id: UUID) -> Response:
        """Rename a workspace. It takes an owner."""
        workspace = self.get_workspace(Role.OWNER)
        workspaces.rename_workspace(workspace, read_storable(WorkspaceName, request.data).name)
        return Response(WorkspaceSummary.model_validate(workspace))

    @endpoint("delete_workspace", None, status=status.HTTP_204_NO_CONTENT)
    def delete(self, request: Request, workspace_id: UUID) -> Response:
        """Delete a workspace that has no boards. It takes an owner."""
        workspaces.delete_workspace(self.get_workspace(Role.OWNER))
        return Response(status=status.HTTP_204_NO_CONTENT)


class MemberListView(WorkspaceAPIView):
    @endpoint("list_workspace_members", page_of(WorkspaceMember), parameters=[PAGE])
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """Its people, in order of joining."""
        memberships = self.get_workspace(Role.VIEWER).memberships.select_related("user")
        return paged(request, memberships, WorkspaceMember.of)


class MemberDetailView(WorkspaceAPIView):
    @endpoint("set_role", WorkspaceMember, request=RoleChange)
    def patch(self, request: Request, workspace_id: UUID, user_id: int) -> Response:
        """Change someone's role. It takes an owner, and one owner must remain."""
        workspace = self.get_workspace(Role.OWNER)
        role = read_storable(RoleChange, request.data).role
        membership = workspaces.set_role(workspace, user_id, role, by=caller_of(request).require_user())
        return Response(WorkspaceMember.of(membership))

    @endpoint("remove_member", None, status=status.HTTP_204_NO_CONTENT)
    def delete(self, request: Request, workspace_id: UUID, user_id: int) -> Response:
        """Remove someone, as an owner, or leave, by naming yourself. One owner must remain."""
        workspace = self.get_workspace(Role.VIEWER)
        workspaces.remove_member(workspace, user_id, by=caller_of(request).require_user())
        return Response(status=status.HTTP_204_NO_CONTENT)


class InvitationListView(WorkspaceAPIView):
    @endpoint("list_invitations", page_of(PendingInvitation), parameters=[PAGE])
    def get(self, request: Request, workspace_id: UUID) -> Response:
        """The invitations that can still be used. It takes an owner."""
        pending = invitations.pending_invitations().filter(workspace=self.get_workspace(Role.OWNER))
        return paged(request, pending, PendingInvitation.of)

    @endpoint("invite", IssuedInvitation, status=status.HTTP_201_CREATED, request=InvitationRequest)
    def post(self, request: Request, workspace_id: UUID) -> Response:
        """Make a link with which one person can join, within a week. It takes an owner."""
        workspace = self.get_workspace(Role.OWNER)
        body = read_storable(InvitationRequest, request.data)
        new = invitations.invite(request, workspace, body.role, body.email)
        answer = Response(IssuedInvitation.of(**new._asdict()), status=status.HTTP_201_CREATED)
        return took_effect(answer, shows_secret=True)


class InvitationDetailView(WorkspaceAPIView):
    @endpoint("withdraw_invitation", None, status=status.HTTP_204_NO_CONTENT)
    def delete(self, request: Request, workspace_id: UUID, invitation_id: UUID) -> Response:
        """Withdraw an invitation. It takes an owner."""
        invitations.revoke_invitation(self.get_workspace(Role.OWNER), invitation_id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class AcceptanceView(APIView):
    @endpoint("accept_invitation", WorkspaceSummary, request=Acceptance)
    def post(self, request: Request) -> Response:
        """Join a workspace. A link that is used, expired or withdrawn gets 404."""
        user = caller_of(request).require_user()
        secret = read_storable(Acceptance, request.data).link.strip().rstrip("/").rpartition("/")[2]
        return Response(WorkspaceSummary.model_validate(invitations.accept_invitation(user, secret)))
