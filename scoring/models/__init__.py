from scoring.models.attempts import (
    Approval,
    Attempt,
    AttemptEnd,
    Evidence,
    Judgement,
    PanelRound,
    Voiding,
)
from scoring.models.deviations import Acknowledgement, Exposure, FindingReview, RoomDeviation
from scoring.models.rooms import Calibration, Instrument, Reading, Room, ServiceChange
from scoring.models.runs import CarryOver, Derived, Preparation, Result, Run
from scoring.models.withdrawals import LogWithdrawal, Withdrawal, WithdrawalReview, WithdrawnReading
