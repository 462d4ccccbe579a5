"""Words that carry grammar instead of meaning."""

STOP_WORDS = frozenset(
    """
    a an the this that these those each every either neither some any all both few many much more most less least
    several other others another such same own no none not nor i me my we us our ours you your he him his she her it
    its they them their theirs itself themselves who whom whose which what when where why how whether whereas while
    whilst am is are was were be been being have has had having do does did done doing can cannot could may might
    must shall should will would about above across after against along among amongst around as at before behind
    below beside besides between beyond by despite down during except for from in inside into like near of off on
    onto out outside over per since than through throughout to toward towards under unlike until up upon versus via
    vs with within without and but or if so yet because although though unless however therefore thus hence moreover
    furthermore nevertheless also again already always ever never often only just even still very too quite rather
    then there here now once almost well further respectively whereby thereby etc eg ie et al one two three four
    five six seven eight nine ten
    """.split()
)
