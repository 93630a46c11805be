from allauth.account import views as allauth
from allauth.socialaccount import views as social
from allauth.socialaccount.providers.openid_connect import views as provider
from django.contrib.auth.views import LogoutView
from django.urls import include, path, re_path

from sprintboard.accounts import api
from sprintboard.accounts.pages import account, invitations, tokens, workspaces
from sprintboard.accounts.pages.account import for_users, needs_mail

# Only the views of django-allauth that this site uses, under the names by which it looks for them.
account_patterns = [
    path("", account.account_page, name="account"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("email/", for_users(needs_mail(allauth.email)), name="account_email"),
    path("email/confirm/<str:key>/", allauth.confirm_email, name="account_confirm_email"),
    path("password/", for_users(allauth.password_change), name="account_change_password"),
    path("password/set/", for_users(allauth.password_set), name="account_set_password"),
    path("password/reset/", needs_mail(allauth.password_reset), name="account_reset_password"),
    path("password/reset/sent/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("provider/", for_users(social.connections), name="socialaccount_connections"),
    path("provider/sign-up/", social.signup, name="socialaccount_signup"),
    path("provider/cancelled/", social.login_cancelled, name="socialaccount_login_cancelled"),
    path("<slug:provider_id>/login/", account.go_to_provider, name="openid_connect_login"),
    path("<slug:provider_id>/callback/", provider.callback, name="openid_connect_callback"),
]

workspace_patterns = [
    path("", workspaces.workspace_page, name="workspace"),
    path("rename/", workspaces.rename, name="workspace-rename"),
    path("delete/", workspaces.delete, name="workspace-delete"),
    path("leave/", workspaces.leave, name="workspace-leave"),
    path("members/<int:user_id>/", workspaces.change_member, name="workspace-member"),
    path("invitations/<uuid:invitation_id>/", workspaces.withdraw_invitation, name="invitation-withdraw"),
]

workspace_api_patterns = [
    path("", api.WorkspaceDetailView.as_view()),
    path("members/", api.MemberListView.as_view()),
    path("members/<int:user_id>/", api.MemberDetailView.as_view()),
    path("invitations/", api.InvitationListView.as_view()),
    path("invitations/<uuid:invitation_id>/", api.InvitationDetailView.as_view()),
]

urlpatterns = [
    *(path("sign-in/", account.SignInView.as_view(), name=name) for name in ("login", "account_login")),
    *(path("sign-out/", LogoutView.as_view(), name=name) for name in ("logout", "account_logout")),
    path("sign-up/", allauth.signup, name="account_signup"),
    path("account/", include(account_patterns)),
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke_token, name="revoke-token"),
    path("workspaces/", workspaces.create, name="workspace-create"),
    path("workspaces/<uuid:workspace_id>/", include(workspace_patterns)),
    path("invitations/<slug:secret>/", invitations.invitation_page, name="invitation"),
    path("api/v1/workspaces/", api.WorkspaceListView.as_view()),
    path("api/v1/workspaces/<uuid:workspace_id>/", include(workspace_api_patterns)),
    path("api/v1/invitations/accept/", api.AcceptanceView.as_view()),
]
