package identifier

import (
	"strings"

	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

// commonWords are capitalised in ordinary technical English. COBOL's verbs and CICS's commands are
// not here: writers backtick those.
var commonWords = spelling.Set(`
	ABEND AID AIX BDAM BMS CICS COBOL COMMAREA CPU DASD DB2 DBMS DCLGEN DDNAME DSN POJO DDL DML DFSORT DL EBCDIC EIB ESDS GDG IBM IDMS
	IMS ISPF JCL JES JES2 KSDS LPAR MQ MVS PDS PDSE QSAM RACF RBA REXX RRDS SMF SNA PSA TCB TIOT TDQ TSO TSQ VSAM VTAM

	ACID ACL AES AJAX ANSI API ARIA ASCII ASP AWS BCD BLOB BOM CDC CDN CLI CORS CQRS CRLF CRUD CSRF CSS CSV DAO DDD
	DNS DOM DTO EC2 EOF ETL FIFO FTP GCP GPU GUI GUID HTML HTTP HTTPS IAM IDE IEC IEEE ISO JAR JDBC JDK JMS JPA JPEG JSON JVM
	JWT LDAP LIFO LINQ LLM MFA MIME MVC MVP MVVM NET OAUTH OCR ODBC OIDC OLAP OLTP OOP ORM OTP PBKDF2 PDF PNG RAM RBAC
	RDBMS REST RFC RPC RSA SAML SDK SFTP SHA SMS SMTP SOA SOAP SPA SQL SSH SSL SSO SVG TCP TDD TLS TTL UDP UML UNIX URI
	URL USB UTF UUID VPN WCAG WCF WPF XML XSD XSS YAML ZIP ASP.NET VB.NET ADO.NET MD5 IPV4 IPV6 README
	W3C X.25 X.400 X.500 X.509 UTF-16BE UTF-16LE UTF-32BE UTF-32LE A-Z E-MAIL COVID-19

	ACH AML APR ATM B2B B2C BIC CEO CFO CRM CVC CVV DOB DSS EFT EMV ERP EUR FAQ FICO GBP GDPR HIPAA IBAN IRS IVA
	KPI KYC MCC NDA PAN PCI PII PIN POS ROI SEPA SKU SLA SLO SME SOX SSN SWIFT UAT USA USD USPS VAT Y2K
	CET CST EST GMT MST PST UTC

	ALT CTRL ENTER ESC SHIFT TAB

	AKA ALL ALWAYS AND ANY ARE ASAP BEFORE AFTER BOTH BUT CAN CANNOT CAUTION CRITICAL DOES DON EACH ETA EVERY EXACTLY FIXME
	FOR FORBIDDEN FYI HIGH IMPORTANT LOW MAY MEDIUM MUST NEVER NON NONE NOR NOT NOTE OFF ONCE ONE ONLY OPTIONAL
	RECOMMENDED REQUIRED SAME SHALL SHOULD TBC TBD THE THIS TIP TLDR TODO VERY WARNING WILL WIP WITHOUT YES
	UPPERCASE LOWERCASE READ-ONLY NON-ZERO NON-EMPTY ALL-OR-NOTHING
`)

// numberedPrefixes begin the names of standards and of numbered items: UTF-8, BR-001, PF12.
var numberedPrefixes = spelling.Set(`
	AC ADR AES API ASCII BR BRD COBOL CP CVE CWE DB ECMA F FR HTTP IBM IEC IEEE ISO L NFR PA PEP PF Q REQ RFC RSA SHA SRC
	TC TLS UC US UTF V
`)

// statementWords are English when alone, but part of the name when next to a statement or message.
var statementWords = spelling.Set(`AT DO GO IF NOT NO`)

func isStatementWord(word string) bool { return statementWords[word] }

// IsCommon reports whether a capitalised token is English rather than a name from the code.
func IsCommon(token string) bool {
	if len(token) < 3 || commonWords[token] || isPlaceholder(token) || isInitialism(token) {
		return true
	}
	// A compound of common parts is common: UTF-8, F1-F12, IMS-DB2-MQ, BR-001.
	first, rest, compound := strings.Cut(token, "-")
	prefix := strings.TrimRight(first, "0123456789.")
	switch {
	case prefix == "V" && strings.Trim(first, "V9") == "" && len(first) > 2: // V99 is a picture
		return false
	case numberedPrefixes[prefix] && prefix != first && (len(prefix) > 1 || prefix == "L" || len(first) <= 3):
		return !compound || isCommonTail(rest)
	case compound && numberedPrefixes[first] && rest != "" && ascii.IsDigit(rest[len(rest)-1]) && (ascii.IsDigit(rest[0]) || len(first) > 1 && first != "DB"):
		return true
	}
	return compound && commonWords[first] && isCommonTail(rest)
}

func isCommonTail(parts string) bool {
	for part := range strings.SplitSeq(parts, "-") {
		if !commonWords[part] && !numberedPrefixes[strings.TrimRight(part, "0123456789")] {
			return false
		}
	}
	return true
}

// isPlaceholder recognises formats such as YYYY-MM-DD, HHMMSS and XXX-XX-XXXX.
func isPlaceholder(token string) bool {
	repeats := 0
	for i := 0; i < len(token); i += repeats {
		for repeats = 1; i+repeats < len(token) && token[i+repeats] == token[i]; {
			repeats++
		}
		if repeats == 1 && token[i] != '-' && token[i] != '.' && (i == 0 || token[i] != 'T') {
			return false
		}
	}
	return true
}

// isInitialism recognises "U.S" and "N.B".
func isInitialism(token string) bool { return len(token) == 3 && token[1] == '.' }
