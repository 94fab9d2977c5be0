import java.io.File;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.XMLConstants;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.xml.sax.SAXParseException;

/** usage: java Xerces.java SCHEMA ZIP... Prints each zip's number of files and of invalid files. */
public class Xerces {
    public static void main(String[] args) throws Exception {
        Validator validator = SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI).newSchema(new File(args[0])).newValidator();
        for (int index = 1; index < args.length; index++) {
            try (ZipFile zip = new ZipFile(args[index])) {
                int invalid = 0;
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    try {
                        validator.validate(new StreamSource(zip.getInputStream(entry)));
                    } catch (SAXParseException error) {
                        invalid++;
                        System.err.println(entry.getName() + ":" + error.getLineNumber() + ": " + error.getMessage());
                    }
                }
                System.out.println(zip.size() + " files, " + invalid + " invalid");
            }
        }
    }
}
