       01 LOAN-RECORD.
          05 LOAN-DAYS-LATE PIC 9(3).
          05 LOAN-PRICE     PIC 9(3)V99.
          05 LOAN-FINE      PIC 9(3)V99.
