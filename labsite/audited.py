"""The rows that may change and that decide a grade or access. `gradelab audit` checks these fields.

A field added here gets its baseline at the next start. Commissions, samples, cases and the issue
board are compared with the values that their own entries note. A method registers its rows in its
`models.py`.
"""

from django.apps import apps

from audit import audited_rows

_OF_THE_LAB = {
    "accounts.Lab": "name_zh name_en address_zh address_en contact time_zone logo seal cma_mark "
    "cma_number cma_scope cma_until cnas_mark cnas_number cnas_scope cnas_until objection_days "
    "report_wording word_templates number_patterns lims_numbers certificate_months reading_hours "
    "samples observed_passes shared_roles signatory_codes is_demo",
    "accounts.TimeAuthority": "url username encrypted_password certificates",
    "accounts.TokenKey": "serial key_id encrypted_pin",
    "accounts.Organisation": "name",
    "accounts.User": "username name email password roles scope organisation is_active "
    "reset_by_manager session_epoch signature",
    "accounts.Authenticator": "secret recovery_codes",
    "accounts.ProviderAccount": "issuer subject",
    "accounts.Invitation": "token_digest roles scope organisation invited_by expires",
    "accounts.Reset": "token_digest person way made_by lost_phone expires",
    "accounts.Token": "person name role digest revoked",
    "evaluations.Allowance": "client enabled hosts most_cases runs_a_day at_once most_endpoints "
    "most_schedules judges",
    "evaluations.CaseSet": "standard name owner",
    "evaluations.Speaker": "name description kind voice second_voice retired",
    "scoring.Room": "name",
    "scoring.Instrument": "name serial",
    "devices.VisionModel": "name url model credentials retired",
    "devices.Profile": "name content",
    "devices.Device": "name kind url options credentials profile sample bench room capacity "
    "simulated retired client",
    "devices.SoundSetup": "device choices",
    "devices.Sensor": "room instrument host port device_id rtu channels seconds outdoor enabled",
}
# Each with its path to the commission.
_OF_A_COMMISSION = {
    "evaluations.Proposal": ("commission", "commission rationale source state reviewer reason"),
    "scoring.PanelRound": ("commission", "commission build number raters reason revealed"),
    "devices.Schedule": ("device__sample__commission", "device build checklist enabled actor"),
    "reports.Report": (
        "commission",
        "commission state author deviations external_results reviewer reviewed comment inputs "
        "returned_by return_reason",
    ),
}


def register() -> None:
    for label, fields in _OF_THE_LAB.items():
        audited_rows.register(apps.get_model(label), fields)
    for label, (path, fields) in _OF_A_COMMISSION.items():
        audited_rows.register(apps.get_model(label), fields, commission=path)
