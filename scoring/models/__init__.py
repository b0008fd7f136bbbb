from scoring.models.attempts import Approval, Attempt, Ending, Evidence, Judgement, Voiding
from scoring.models.findings import Acknowledgement, Exposure, Finding, FindingReview
from scoring.models.panels import PanelRound
from scoring.models.rooms import Calibration, Instrument, Reading, Room, ServiceChange
from scoring.models.runs import CarryOver, Preparation, Result, Run
from scoring.models.withdrawals import LogWithdrawal, Withdrawal, WithdrawalReview, WithdrawnReading

__all__ = [
    "Acknowledgement",
    "Approval",
    "Attempt",
    "Calibration",
    "CarryOver",
    "Ending",
    "Evidence",
    "Exposure",
    "Finding",
    "FindingReview",
    "Instrument",
    "Judgement",
    "LogWithdrawal",
    "PanelRound",
    "Preparation",
    "Reading",
    "Result",
    "Room",
    "Run",
    "ServiceChange",
    "Voiding",
    "Withdrawal",
    "WithdrawalReview",
    "WithdrawnReading",
]
